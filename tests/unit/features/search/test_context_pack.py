from hypothesis import given
from hypothesis import strategies as st

from counterfoil.domain.text.passages import count_tokens
from counterfoil.features.search.context_pack import Line, choose, without_repeats


def lines(*valued):
    return [Line(rank, value, "2026-01-01", text, "memory m") for rank, (value, text) in enumerate(valued)]


@given(st.lists(st.text("ab 語\n", min_size=1, max_size=300), max_size=12), st.integers(1, 8), st.integers(1, 300))
def test_what_is_chosen_always_fits(texts, max_items, max_tokens):
    chosen = choose(lines(*((1 / (rank + 1), text) for rank, text in enumerate(texts))), max_items, max_tokens)
    assert count_tokens("".join(line.text for line in chosen)) <= max_tokens
    assert len(chosen) <= max_items
    assert [line.rank for line in chosen] == sorted({line.rank for line in chosen})


def test_two_short_lines_beat_a_long_one_unless_places_run_out():
    candidates = lines((0.9, "best"), (0.8, "long " * 30), (0.6, "short"), (0.5, "brief"), (0.1, "x" * 400))
    room = candidates[0].tokens + candidates[1].tokens
    assert [line.rank for line in choose(candidates, 8, room)] == [0, 2, 3]
    assert [line.rank for line in choose(candidates, 2, room)] == [0, 1]


def test_a_place_that_a_short_line_took_goes_to_a_better_one_that_fits():
    candidates = lines((0.9, "best"), (0.8, "x" * 4000), (0.7, "long " * 30), (0.5, "short"))
    assert [line.rank for line in choose(candidates, 2, 100)] == [0, 2]


def test_order_numbers_and_opposites_make_different_facts():
    texts = (
        "Ann owes Bob money",
        "Bob owes Ann money",
        "Ann owes Bob money 2",
        "Heat is on",
        "Heat is off",
        "🙂",
        "🙁",
    )
    assert len(without_repeats(lines(*((1, text) for text in texts)))) == len(texts)
