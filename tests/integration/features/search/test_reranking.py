import pytest

from counterfoil.adapters.models.onnx_models import DEFAULT_MODEL, load_reranker
from counterfoil.domain.errors import Unavailable
from testkit.client import ok
from tests.support.faults import failing

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
QUERY = "How many people live in Berlin?"
ANSWER = "Berlin had a population of 3,520,031 registered inhabitants."
ECHO = "Many people ask how people live in Berlin."
FILLER = [f"Crate {number} holds spare valves." for number in range(25)]


@pytest.fixture
def reranking(start_server):
    server = start_server(reranker=MODEL)
    api = server.new_workspace().client()
    for content in (ANSWER, ECHO, *FILLER):
        api.accept(content)
    server.drain()
    return server, api


def test_the_reranker_favours_an_answer_over_an_echo_and_says_so(reranking):
    _, api = reranking
    plain = {hit["content"]: hit for hit in api.search(QUERY, rerank=False)["hits"]}
    answer = api.search(QUERY, k=27)
    hits = {hit["content"]: hit for hit in answer["hits"]}
    assert (answer["degraded"], len(hits)) == (None, 27)
    assert "reranker" not in plain[ANSWER]["why"]["signals"]
    assert hits[ANSWER]["why"]["signals"]["reranker"] > hits[ECHO]["why"]["signals"]["reranker"]
    assert hits[ANSWER]["score"] / hits[ECHO]["score"] > plain[ANSWER]["score"] / plain[ECHO]["score"]
    scores = [hit["score"] for hit in answer["hits"]]
    assert scores == sorted(scores, reverse=True)
    assert [sum(hit["why"]["signals"].values()) for hit in answer["hits"]] == pytest.approx(scores)
    assert len(api.search(QUERY, k=1)["hits"]) == 1
    assert api.search(QUERY, scope="nobody")["hits"] == []


def test_a_search_outlives_its_reranker(reranking):
    server, api = reranking
    with failing(server.backend.reranker, "relevance", error=Unavailable("reranker_unavailable", "It is down.")):
        answer = api.search(QUERY)
        assert ok(api.get("/v1/recall", params={"query": QUERY}))["results"]
    assert (answer["degraded"], answer["hits"]) == ("reranker_unavailable", api.search(QUERY, rerank=False)["hits"])


def test_asking_for_a_reranker_that_is_not_set_says_so(server, api):
    api.accept(ANSWER)
    server.drain()
    answer = api.search(QUERY, rerank=True)
    assert (answer["degraded"], len(answer["hits"])) == ("reranker_off", 1)
    assert api.search(QUERY)["degraded"] is None


def test_an_embedder_is_refused_as_a_reranker():
    with pytest.raises(Unavailable, match="could not be loaded"):
        load_reranker(DEFAULT_MODEL)


def test_the_reranker_leaves_a_correction_ahead(reranking):
    server, api = reranking
    api.accept("I live in Bergen", scope="ada")
    moved = api.accept("We moved to Tartu last week", scope="ada")["memory_id"]
    server.drain()
    for rerank in (False, True):
        assert api.found("Where do I live?", scope="ada", rerank=rerank)[0] == moved
