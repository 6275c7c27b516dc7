"""Splitting text with the real model's tokenizer."""

import pytest

from counterfoil.domain.text.passages import MAX_PASSAGE_CHARACTERS, split_passages


def pieces(text, embedder):
    return [text[start:end] for start, end in split_passages(text, embedder)]


@pytest.mark.parametrize(
    "text", ["山川草木" * 5000, "x" * 60_000, "word " * 9000, "-" * 9000], ids=lambda text: text[:4]
)
def test_every_passage_fits_the_real_model(embedder, text):
    found = pieces(text, embedder)
    assert "".join(found).replace(" ", "") == text.replace(" ", "")
    assert max(map(embedder.measure, found)) <= embedder.passage_limit
    assert max(map(len, found)) <= MAX_PASSAGE_CHARACTERS


def test_a_new_sentence_is_set_apart_from_repeated_ones(embedder):
    text = "".join(f"Routine note {n}. " for n in range(300)) + "The lighthouse is violet."
    assert pieces(text, embedder)[-1] == "The lighthouse is violet."
