import pytest

from testkit.client import ok, refused


@pytest.fixture
def instant(server):
    """A time after everything so far, and before everything to come, within the same second."""
    server.freeze()

    def between():
        server.advance(microseconds=1)
        moment = server.now().isoformat()
        server.advance(microseconds=1)
        return moment

    return between


def said(api, query, as_of, **fields):
    return sorted(hit["content"] for hit in api.search(query, as_of=as_of, **fields)["hits"])


@pytest.mark.parametrize("workers", [["scrub"], ["ingest"], []], ids=["unindexed", "unarchived", "settled"])
def test_a_search_finds_what_was_true_then(server, api, instant, workers):
    moments = [instant()]
    url = f"/v1/memories/{api.accept('The desk is in room 1', metadata={'floor': 1})['memory_id']}"
    api.accept("Ada lives in Oslo", semantic_key="home")
    server.drain()
    moments.append(instant())
    ok(api.patch(url, json={"content": "The desk is in room 2", "metadata": {"floor": 2}}))
    moments.append(instant())
    server.advance(days=1)
    ok(api.post("/v1/remember", json={"content": "Ada lives in Bern", "semantic_key": "home"}), 201)
    ok(api.delete(url))
    moments.append(instant())
    ok(api.post(f"{url}/restore"))
    server.drain(*workers)

    assert [said(api, "workplace and home town", moment) for moment in [*moments, instant()]] == [
        [],
        ["Ada lives in Oslo", "The desk is in room 1"],
        ["Ada lives in Oslo", "The desk is in room 2"],
        ["Ada lives in Bern"],
        ["Ada lives in Bern", "The desk is in room 2"],
    ]
    assert said(api, "desk", moments[1], filters={"metadata": {"floor": 1}}) == ["The desk is in room 1"]
    assert said(api, "desk", moments[2], filters={"metadata": {"floor": 1}}) == []
    assert (
        ok(api.get("/v1/recall", params={"query": "Ada", "as_of": moments[1]}))["results"][0]["content"][-4:] == "Oslo"
    )
    pack = ok(api.post("/v1/recall/context", json={"query": "Ada", "as_of": moments[1]}))["context_text"]
    assert ("Oslo" in pack, "Bern" in pack) == (True, False)
    assert ok(api.get("/v1/memories", params={"offset": 0}))["total"] == len(api.found("desk Ada")) == 2


def test_later_memories_do_not_crowd_out_an_earlier_one(server, api, instant):
    api.accept("The pump was serviced")
    then = instant()
    later = [{"content": f"Pump pressure reading {n}"} for n in range(60)]
    ok(api.post("/v1/memories/batch", json={"memories": later}), 202)
    server.drain()

    assert said(api, "pump pressure reading", then, k=1) == ["The pump was serviced"]


def test_a_new_scope_finds_only_the_past_that_it_holds_and_a_forget_hides_all(server, api, instant):
    url = f"/v1/memories/{api.accept('The desk is in room 1', scope='ada')['memory_id']}"
    then = instant()
    ok(api.patch(url, json={"content": "The desk is in room 2"}))
    server.drain()
    before_the_move = instant()
    ok(api.patch(url, json={"scope": "bo"}))
    server.drain()

    assert said(api, "desk", then, scope="ada") == said(api, "desk", then, scope="bo") == []
    assert said(api, "desk", then) == ["The desk is in room 1"]
    assert said(api, "desk", before_the_move, scope="bo") == ["The desk is in room 2"]
    ok(api.delete(url))
    assert said(api, "desk", then) == []


def test_as_of_takes_a_time_and_words(api):
    refused(api.post("/v1/memories/search", json={"query": "x", "as_of": "then"}), 400)
    refused(api.get("/v1/recall", params={"query": "*", "as_of": "2020-01-01"}), 422)
