"""Relevance means the same under any embedder, which is measured once."""

import math
from array import array

import pytest

from counterfoil.domain.errors import Unavailable
from testkit.client import ok
from testkit.servers import ServerThread
from tests.support.faults import failing

NOTES = ("Buy oat milk on the way home", "The orders database runs Postgres 16", "Priya drives a red Volvo hatchback")
QUERIES = ("What car does she own?", "Which database do orders use?", "orbital period of Neptune")


class Compressed:
    """The real model, with its cosines squeezed between `floor` and 1, as those of many models are."""

    def __init__(self, embedder, floor):
        self.name, self.dimensions = f"compressed-{floor}", embedder.dimensions + 1
        self.passage_limit, self.measure = embedder.passage_limit, embedder.measure
        self.queries = 0
        self._embedder, self._floor = embedder, floor

    def embed_query(self, text):
        self.queries += 1
        return self._squeeze(self._embedder.embed_query(text))

    def embed_passages(self, texts):
        return list(map(self._squeeze, self._embedder.embed_passages(texts)))

    def _squeeze(self, vector):
        return array("f", [math.sqrt(self._floor), *(math.sqrt(1 - self._floor) * value for value in vector)])


def with_notes(server):
    api = server.new_workspace().client()
    for note in NOTES:
        api.accept(note)
    server.drain()
    return api


def test_relevance_and_packs_are_the_same_when_cosines_are_compressed(tmp_path, embedder):
    relevance = []
    for floor in (0, 0.75):
        with ServerThread(tmp_path / str(floor), Compressed(embedder, floor)) as server:
            api = with_notes(server)
            packs = [ok(api.post("/v1/recall/context", json={"query": query}))["items"] for query in QUERIES]
            assert [[item["content"] for item in items] for items in packs] == [[NOTES[2]], [NOTES[1]], []]
            hits = {(query, hit["content"]): hit for query in QUERIES for hit in api.search(query)["hits"]}
            assert all(hit["similarity"] > floor - 0.2 for hit in hits.values())
            relevance.append({key: hit["relevance"] for key, hit in hits.items()})
    assert relevance[1] == pytest.approx(relevance[0], abs=0.02)


def test_an_embedder_is_measured_once_for_a_deployment(tmp_path, embedder):
    first, restarted = Compressed(embedder, 0.5), Compressed(embedder, 0.5)
    with ServerThread(tmp_path, first) as server:
        api = with_notes(server)
        hits = api.search("milk")["hits"]
        measuring = first.queries
        api.search("milk")
        server.backend.embedder = restarted
        assert api.search("milk")["hits"] == hits
    assert measuring > 1
    assert (first.queries, restarted.queries) == (measuring + 1, 1)


def test_a_failed_calibration_degrades_one_search_and_is_tried_again(tmp_path, embedder):
    with ServerThread(tmp_path, Compressed(embedder, 0.5)) as server:
        api = with_notes(server)
        outage = Unavailable("embedder_unavailable", "It is down.")
        with failing(server.backend.embedder, "embed_passages", error=outage):
            answer = api.search("milk")
        assert (answer["mode"], answer["degraded"]) == ("keyword", "embedder_unavailable")
        assert [hit["content"] for hit in answer["hits"]] == [NOTES[0]]
        with failing(server.backend.store.calibrations, "save"):
            answer = api.search("milk")
        assert (answer["mode"], answer["degraded"]) == ("hybrid", None)
