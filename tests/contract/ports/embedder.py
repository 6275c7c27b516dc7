"""What every Embedder does. Subclass it, and give it a `model` fixture."""

import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from counterfoil.domain.text.passages import split_passages

NOTES = [
    "The boiler was serviced in March, and the engineer replaced a valve.",
    "Priya is allergic to peanuts.",
    "Our flight to Lisbon leaves at noon.",
]


def cosine(one, other):
    return sum(a * b for a, b in zip(one, other, strict=True))


def nearest(vector, among):
    return max(range(len(among)), key=lambda at: cosine(vector, among[at]))


class EmbedderContract:
    @pytest.mark.parametrize("text", ["plain", " ", "", 'a "quote"\n\\', "会議は火曜日です 🎉"])
    def test_any_text_gives_a_unit_float32_vector(self, model, text):
        for vector in (model.embed_query(text), *model.embed_passages([text])):
            assert (vector.typecode, len(vector)) == ("f", model.dimensions)
            assert math.hypot(*vector) == pytest.approx(1, abs=1e-5)

    def test_a_question_lands_nearest_its_answer(self, model):
        passages = model.embed_passages(NOTES)
        questions = ["who fixed the heating?", "which foods are dangerous for her?", "when is the plane to Portugal?"]
        with ThreadPoolExecutor(3) as pool:
            assert [nearest(vector, passages) for vector in pool.map(model.embed_query, questions)] == [0, 1, 2]

    def test_many_passages_keep_their_order(self, model):
        order = [at * at % 7 % 3 for at in range(100)]
        known = model.embed_passages(NOTES)
        assert [nearest(vector, known) for vector in model.embed_passages([NOTES[at] for at in order])] == order

    def test_no_passages_give_no_vectors(self, model):
        assert model.embed_passages([]) == []

    @pytest.mark.parametrize("sentence", ["Pump {} was serviced. ", "会議{}は火曜日です。"])
    def test_whatever_split_cuts_can_be_embedded(self, model, sentence):
        text = "".join(sentence.format(number) for number in range(200))
        passages = [text[start:end] for start, end in split_passages(text, model)]
        assert len(model.embed_passages(passages)) == len(passages) > 1

    def test_a_long_passage_is_refused_and_a_long_query_is_cut(self, model):
        text = "word " * 12_000
        assert model.measure(text) > model.passage_limit
        with pytest.raises(ValueError, match="passage is over"):
            model.embed_passages([text])
        assert len(model.embed_query(text)) == model.dimensions
