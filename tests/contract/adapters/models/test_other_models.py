"""Models other than the default: converted from safetensors, with prefixes, or behind an endpoint."""

import json
from contextlib import contextmanager

import pytest

from counterfoil.adapters.local.backend import LocalBackend, LocalSettings
from counterfoil.adapters.models import Prefixes
from counterfoil.adapters.models.endpoint_embedder import EndpointEmbedder
from counterfoil.adapters.models.onnx_models import load_embedder
from counterfoil.domain.errors import Invalid, Unavailable
from testkit.client import eventually
from testkit.servers import ServerProcess
from testkit.web import Reply, serve
from tests.contract.ports.embedder import NOTES, EmbedderContract, cosine


@contextmanager
def endpoint(embedder, spoil=lambda reply: reply):
    """Speaks OpenAI's wire format over the real model. It lists the vectors backwards, as the format allows."""

    def answer(request):
        body = json.loads(request.body)
        if (request.target, request.headers["Authorization"], body["model"]) != ("/v1/embeddings", "Bearer k", "mini"):
            return Reply(401, {"error": {"message": f"No entry for {body['input']}"}})
        rows = [{"index": at, "embedding": list(embedder.embed_query(text))} for at, text in enumerate(body["input"])]
        return spoil(Reply(200, {"object": "list", "data": rows[::-1]}))

    with serve(answer) as url:
        yield f"{url}/v1"


class TestEndpointEmbedder(EmbedderContract):
    @pytest.fixture
    def model(self, embedder):
        with endpoint(embedder) as url:
            yield EndpointEmbedder(url, "mini", "k")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(429, {}), "throttling"),
        (Reply(500, {}), "answered 500"),
        (Reply(200, {"data": []}), "did not answer with the vectors"),
        (Reply(200, "a web page"), "did not answer with the vectors"),
        (Reply(200, {"data": [{"index": 0, "embedding": [1.0, 2.0]}]}), "did not answer with the vectors"),
        (Reply(200, {"data": [{"index": 0, "embedding": [0.0] * 384}]}), "an empty vector"),
    ],
)
def test_a_bad_answer_from_an_endpoint_is_an_outage(embedder, reply, cause):
    instead = []
    with endpoint(embedder, lambda good: instead[0] if instead else good) as url:
        model = EndpointEmbedder(url, "mini", "k")
        instead.append(reply)
        with pytest.raises(Unavailable, match=cause):
            model.embed_query("kiln")


def test_a_wrong_key_or_a_missing_name_names_the_setting(embedder, tmp_path):
    with endpoint(embedder) as url:
        with pytest.raises(Unavailable, match=r"answered 401.*_MODEL_API_KEY"):
            EndpointEmbedder(url, "mini", "wrong")
        with pytest.raises(Invalid, match="needs COUNTERFOIL_MODEL"):
            _ = LocalBackend(tmp_path, LocalSettings(model_url=url)).embedder


def test_serve_embeds_through_an_endpoint_and_falls_back_to_keywords(embedder, tmp_path):
    outage = []
    with (
        endpoint(embedder, lambda good: outage[0] if outage else good) as url,
        ServerProcess(tmp_path, model_url=url, model="mini", model_api_key="k") as server,
    ):
        api = server.new_workspace().client()
        ids = api.add_all([{"content": note} for note in NOTES])
        assert eventually(lambda: api.found("who fixed the heating?", k=1)) == ids[:1]
        outage.append(Reply(503, {}))
        answer = api.search("peanuts")
        assert (answer["degraded"], answer["hits"][0]["memory_id"]) == ("embedder_unavailable", ids[1])


def test_a_converted_model_agrees_with_its_published_onnx_export(embedder):
    converted = load_embedder("sentence-transformers/all-MiniLM-L6-v2")
    texts = [*NOTES, "kiln", "A much longer passage about the sea. " * 20]
    for ours, published in zip(converted.embed_passages(texts), embedder.embed_passages(texts), strict=True):
        assert cosine(ours, published) > 0.97
    assert converted.name != embedder.name


def test_prefixes_are_read_and_make_another_model(embedder):
    prefixed = load_embedder(prefixes=Prefixes("query: ", "passage: "))
    assert prefixed.name != embedder.name
    assert prefixed.embed_query("kiln") == embedder.embed_query("query: kiln")
    assert prefixed.embed_passages(["kiln"]) == embedder.embed_passages(["passage: kiln"])
    assert prefixed.measure("kiln") == embedder.measure("passage: kiln")
