from hypothesis import given
from hypothesis import strategies as st

from counterfoil.domain.filters import metadata_tag
from counterfoil.domain.text.passages import count_tokens, cut_to_fit

numbers = st.integers() | st.integers(-20, 20) | st.floats(-1e15, 1e15, allow_nan=False)


@given(numbers, numbers)
def test_number_tags_compare_as_their_numbers_do(one, other):
    tags = metadata_tag("k", one), metadata_tag("k", other)
    assert (tags[0] < tags[1], tags[0] == tags[1]) == (one < other, one == other)


def test_long_texts_that_start_alike_have_different_tags():
    assert metadata_tag("k", "x" * 5000 + "a") != metadata_tag("k", "x" * 5000 + "b")


@given(st.text(), st.integers(0, 30))
def test_a_cut_is_the_longest_start_within_the_budget(text, tokens):
    cut = cut_to_fit(text, tokens)
    assert text.startswith(cut)
    assert count_tokens(cut) <= tokens
    assert cut == text or count_tokens(text[: len(cut) + 1]) > tokens
