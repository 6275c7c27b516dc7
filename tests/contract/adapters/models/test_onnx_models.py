import operator
import os
import socket
import subprocess
import sys

import pytest

from counterfoil.adapters.models.model_files import find_model
from counterfoil.adapters.models.named_models import ENGLISH, MULTILINGUAL
from counterfoil.adapters.models.onnx_models import DEFAULT_MODEL, load_embedder
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.text.passages import split_passages


def cosine(one, other):
    return sum(map(operator.mul, one, other))


def test_vectors_have_unit_length_and_keep_their_order(embedder):
    texts = ["a long sentence about the sea " * 30, "soup", "tyres need air", "kiln " * 100] * 3
    for text, vector in zip(texts, embedder.embed_passages(texts), strict=True):
        assert len(vector) == embedder.dimensions
        assert cosine(vector, vector) == pytest.approx(1, abs=1e-4)
        assert cosine(vector, embedder.embed_query(text)) > 0.95
    assert embedder.embed_passages([]) == []


def test_a_long_query_is_cut_and_a_long_passage_never_is(embedder):
    assert cosine(embedder.embed_query("sea " * 5000), embedder.embed_query("sea " * 300)) > 0.999
    with pytest.raises(ValueError, match="over 256 tokens"):
        embedder.embed_passages(["sea " * 300])


def test_a_cached_model_needs_no_network(embedder, monkeypatch):
    attempts = []

    def refuse(*address, **_):
        attempts.append(address)
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    assert load_embedder().name == embedder.name
    assert attempts == []


def test_a_folder_serves_as_the_model(embedder, tmp_path):
    files = find_model(DEFAULT_MODEL)
    (tmp_path / "tokenizer.json").symlink_to(files.tokenizer)
    with pytest.raises(Unavailable, match="lacks"):
        load_embedder(str(tmp_path))
    (tmp_path / "model.onnx").write_bytes(b"not a model")
    with pytest.raises(Unavailable, match="could not be loaded"):
        load_embedder(str(tmp_path))
    (tmp_path / "model_quantized.onnx").symlink_to(files.network)
    assert load_embedder(str(tmp_path)).embed_query("kiln") == embedder.embed_query("kiln")


def test_a_model_that_cannot_be_had_names_the_fix(tmp_path):
    script = "from counterfoil.adapters.models.onnx_models import load_embedder; load_embedder()"
    environment = {**os.environ, "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    failed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    last_line = failed.stderr.splitlines()[-1]
    assert last_line.startswith(f"counterfoil.domain.errors.Unavailable: The model {DEFAULT_MODEL}")
    assert "a folder that holds tokenizer.json" in last_line


@pytest.mark.parametrize("named", [ENGLISH, MULTILINGUAL], ids=lambda named: named.name)
def test_a_named_model_is_read_at_its_pinned_revision(named):
    assert find_model(named.name) == find_model(named.repository)
    assert find_model(named.name).tokenizer.parent.name == named.revision


def test_the_multilingual_model_gets_passages_of_the_length_that_it_was_trained_for():
    model, text = load_embedder("multilingual"), "Der Zug nach Köln fährt heute von einem anderen Gleis ab. " * 5
    text += " ".join(f"Wagen {number} hält im Abschnitt {chr(65 + number)}." for number in range(25))
    passages = [text[start:end] for start, end in split_passages(text, model)]
    assert 100 < max(map(model.measure, passages)) <= 128
    assert len(model.embed_passages(passages)) == len(passages) > 1
