from hypothesis import given
from hypothesis import strategies as st

from counterfoil.domain.text.passages import MAX_PAGES, split_passages


class Ruler:
    """Limits characters, as some hosted models do, and counts how many it is shown."""

    def __init__(self, passage_limit):
        self.passage_limit = passage_limit
        self.measured = 0

    def measure(self, text):
        self.measured += len(text)
        return len(text)


def pieces(text, embedder):
    return [text[start:end] for start, end in split_passages(text, embedder)]


def test_a_short_text_is_measured_once():
    ruler = Ruler(100)
    assert pieces(" One line. And another.\n", ruler) == ["One line. And another."]
    assert ruler.measured == len("One line. And another.")


def test_cuts_fall_between_sentences_and_at_pages():
    assert pieces("The kiln is hot today. Soup wants salt.\fNext page.", Ruler(30)) == [
        "The kiln is hot today.",
        "Soup wants salt.",
        "Next page.",
    ]
    assert pieces("来週の会議は大阪です。資料は明日送ります。", Ruler(15))[0] == "来週の会議は大阪です。"


def test_work_is_linear():
    ruler = Ruler(200)
    split_passages("x" * 2**20, ruler)
    assert ruler.measured < 2 * 2**20


def test_endless_page_breaks_do_not_make_endless_passages():
    assert len(split_passages("a\f" * 4 * MAX_PAGES, Ruler(1000))) < MAX_PAGES


@given(st.text("ab .\n\f語。", min_size=1), st.integers(1, 12))
def test_passages_cover_the_text_in_order(text, limit):
    found = pieces(text, Ruler(limit))
    assert found
    assert all(0 < len(piece) <= limit for piece in found)
    assert "".join("".join(found).split()) == "".join(text.split())
