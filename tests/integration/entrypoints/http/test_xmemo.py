"""What each field of API B's add, search and list means."""

from datetime import timedelta

import pytest

from testkit.client import ok, refused
from tests.support.faults import failing


def test_importance_confidence_and_working_settle_ties(api):
    same = {"content": "The boiler is serviced in May", "dedupe": False}
    vital = api.remember(**same, importance=1)
    usual = api.remember(**same)
    doubtful = api.remember(**same, confidence=0.1)
    working = api.remember(**same, memory_type="working", importance=0.4)
    api.remember("Bananas ripen in paper bags", importance=1)
    assert api.recalled("boiler service", limit=4) == [vital, usual, working, doubtful]
    assert api.recalled("boiler service", limit=1, prefer_working=True) == [working]
    assert api.recalled("boiler service", limit=1, candidate_count=1) == [working]


@pytest.mark.parametrize("indexed", [False, True])
def test_filters_take_wildcards_but_scope_is_exact(server, api, indexed):
    one = api.remember("tide one", path="a/b/c", bucket="work", scope="50%", team_id="red", logic_path="sea/tides")
    two = api.remember("tide two", path="a_b", bucket="home", scope="500", memory_type="procedural")
    bare = api.remember("tide three")
    if indexed:
        server.drain()
    for params, expected in (
        ({}, {one, two, bare}),
        ({"path": "%", "bucket": "%", "memory_type": "auto"}, {one, two, bare}),
        ({"path": "a/%"}, {one}),
        ({"path": "a*"}, {one, two}),
        ({"path": "%/b/%"}, {one}),
        ({"path": "a_b"}, {two}),
        ({"path": "a"}, set()),
        ({"bucket": "public"}, {bare}),
        ({"bucket": "%o%"}, {one, two}),
        ({"scope": "50%"}, {one}),
        ({"team_id": "red"}, {one}),
        ({"logic_path": "sea/%"}, {one}),
        ({"memory_type": "proc%"}, {two}),
        ({"memory_type": "semantic"}, {one, bare}),
    ):
        assert set(api.recalled("tide", **params)) == set(api.recalled("*", **params)) == expected, params
        page = ok(api.get("/v1/memories", params={"offset": 0, **params}))
        assert ({row["id"] for row in page["memories"]}, page["total"]) == (expected, len(expected)), params


def test_no_filter_reaches_past_the_key(api, owner):
    api.remember("The vault code is in the drawer")
    stranger = owner.new_key(owner.new_namespace("strict", require_scope=True)["id"])
    assert stranger.recalled("vault", scope="a", status="%") == []
    refused(stranger.get("/v1/recall", params={"query": "vault"}), 400, "scope_required")
    default = api.memory(api.recalled("*")[0])["namespace_id"]
    refused(stranger.get("/v1/recall", params={"query": "*", "namespace": default}), 403, "namespace_out_of_scope")


def test_threshold_is_a_floor_on_similarity(api):
    near = api.remember("The kiln fires on Mondays")
    api.remember("Tyres need air")
    first, second = ok(api.get("/v1/recall", params={"query": "kiln firing day"}))["results"]
    assert api.recalled("kiln firing day", threshold=(first["similarity"] + second["similarity"]) / 2) == [near]
    assert ok(api.get("/v1/recall", params={"query": "kiln", "threshold": 1}))["coverage"] == 0


def test_a_memory_can_start_in_any_state(server, api):
    now = api.remember("The rent is 900", semantic_key="rent", version=3)
    before = api.remember("The rent is 800", semantic_key="rent", superseded_by=now)
    gone = api.remember("The rent is 900", status="deleted")
    for _ in range(2):
        found = {
            status: set(api.recalled("rent", status=status)) for status in ("active", "superseded", "deleted", "%")
        }
        assert found == {"active": {now}, "superseded": {before}, "deleted": {gone}, "%": {now, before}}
        server.drain()
    assert (api.memory(now)["version"], api.memory(before)["superseded_by"], api.memory_count()) == (3, now, 1)
    assert ok(api.patch(f"/v1/memories/{now}", json={"content": "The rent is 950"}))["version"] == 4
    ok(api.post(f"/v1/memories/{gone}/restore"))
    assert ok(api.get("/v1/memories", params={"offset": 0}))["total"] == 2


def test_auto_chooses_a_type_and_expiry_ends_a_memory(server, api):
    soon = (server.now() + timedelta(hours=1)).isoformat()
    given = {"working": {"expires_at": soon}, "episodic": {"occurred_at": "2026-01-01"}, "semantic": {}}
    ids = {kind: api.remember(f"A {kind} note", memory_type="auto", **fields) for kind, fields in given.items()}
    assert {api.memory(memory_id)["memory_type"]: memory_id for memory_id in ids.values()} == ids
    server.advance(hours=2)
    assert set(api.recalled("note")) == {ids["episodic"], ids["semantic"]}


def test_an_own_id_names_one_memory_for_good(server, api):
    long_text = "The lighthouse is violet. " * 1000
    assert api.remember(long_text, memory_id="crm:Note-7") == api.remember(long_text, memory_id="crm:Note-7")
    assert api.remember(long_text, memory_id="crm:note-7") == "crm:note-7"
    refused(api.post("/v1/remember", json={"content": "Other", "memory_id": "crm:Note-7"}), 409, "memory_id_taken")
    ok(api.delete("/v1/memories/crm:note-7", params={"mode": "hard_delete"}))
    server.drain()
    assert api.recalled("lighthouse") == ["crm:Note-7"]
    assert api.memory("crm:Note-7")["content"] == long_text
    refused(api.post("/v1/remember", json={"content": "Again", "memory_id": "crm:note-7"}), 409, "memory_id_taken")

    batch = [{"content": text, "memory_id": own} for text, own in (("a", "x"), ("b", "x"), ("c", "y"))]
    answers = ok(api.post("/v1/memories/batch", json={"memories": batch}), 202)["data"]
    assert [each.get("memory_id") or each["error"]["code"] for each in answers] == ["x", "memory_id_taken", "y"]


def test_an_own_embedding_is_used_only_if_it_fits_the_index(server, api, embedder):
    vector = [3 * value for value in embedder.embed_query("volcanic eruptions")]

    def sent(content, **fields):
        body = {"content": content, "embedding": vector, "embedding_model": embedder.name} | fields
        return ok(api.post("/v1/remember", json=body), 201)

    def similarity(memory_id):
        results = ok(api.get("/v1/recall", params={"query": "volcanic eruptions", "limit": 10}))["results"]
        return next(row["similarity"] for row in results if row["id"] == memory_id)

    used = sent("Plain note")
    assert used["embedding"] == {
        "used": True,
        "reason": None,
        "index_model": embedder.name,
        "index_dimension": embedder.dimensions,
    }
    unused = {
        "other_model": sent("Second note", embedding_model="text-embedding-3-small", embedding_provider="openai"),
        "other_size": sent("Third note", embedding=[1, 0.5], embedding_dimension=2),
        "zero_vector": sent("Fourth note", embedding=[0] * len(vector)),
        "text_redacted": sent("Write to ada@example.com"),
    }
    assert [sent("Plain note")["embedding"]["reason"] for _ in range(2)] == [None, "duplicate"]
    queued = api.accept("Queued note", embedding=vector, embedding_model=embedder.name)["memory_id"]
    for _ in range(2):
        assert similarity(used["id"]) == pytest.approx(1, abs=0.01)
        for reason, answer in unused.items():
            assert answer["embedding"]["reason"] == reason
            assert similarity(answer["id"]) < 0.8
        server.drain()
    assert similarity(queued) == pytest.approx(1, abs=0.01)
    ok(api.patch(f"/v1/memories/{used['id']}", json={"content": "Another text"}))
    assert similarity(used["id"]) < 0.8


def test_remembering_what_is_still_queued_makes_it_searchable(server, api):
    queued = api.accept("The ferry leaves at dawn")
    assert api.recalled("ferry") == []
    assert api.remember("The ferry leaves at dawn") == queued["memory_id"]
    assert api.recalled("ferry") == [queued["memory_id"]]
    server.drain()
    assert (api.job(queued)["stage"], api.recalled("ferry")) == ("done", [queued["memory_id"]])


def test_without_the_embedder_a_memory_is_still_found_on_return(api, embedder):
    with failing(embedder, "embed_passages"), failing(embedder, "embed_query"):
        memory_id = api.remember("The ferry leaves at dawn")
        answer = ok(api.get("/v1/recall", params={"query": "ferry", "threshold": 0.5}))
    assert [(row["id"], row["similarity"]) for row in answer["results"]] == [(memory_id, None)]
    assert (answer["mode"], answer["degraded"]) == ("keyword", "injected_outage")


def test_times_filter_and_order(server, api):
    march, january, february = (api.remember(f"Audit {n}", occurred_at=f"2026-0{n}-01T00:00:00Z") for n in (3, 1, 2))
    window = {"since": "2026-01-01T09:00:00+09:00", "until": "2026-03-01T00:00:00Z"}
    assert api.recalled("audit", time_order="asc", **window) == [january, february]
    assert api.recalled("audit", time_order="desc") == [march, february, january]
    assert api.recalled("anything", query_mode="activity_log", **window) == [february, january]
    assert api.recalled("*", time_order="asc", limit=1) == [january]
    assert api.recalled("*", time_order="asc", temporal_axis_mode="created_at", limit=1) == [march]
    server.advance(days=1)
    since = server.now().isoformat()
    ok(api.patch(f"/v1/memories/{january}", json={"importance": 0.6}))
    assert api.recalled("audit", since=since, temporal_axis_mode="updated_at") == [january]
    assert api.recalled("audit", since=since, temporal_axis_mode="created_at") == []
    split = "split_filter_created_order_updated"
    assert api.recalled("*", time_order="desc", temporal_axis_mode=split) == [january, february, march]


def test_large_results_end_near_the_page_size(server, api):
    for letter in "abcde":
        api.remember(letter + " " * 1_000_000)
    answer = ok(api.get("/v1/recall", params={"query": "*"}))
    assert (len(answer["results"]), answer["truncated"]) == (4, True)
    page = ok(api.get("/v1/memories", params={"offset": 0}))
    assert (len(page["memories"]), page["total"]) == (4, 5)
    assert len(api.listed(offset=0, cursor=page["next_cursor"])) == 1


@pytest.mark.parametrize(
    ("route", "cases"),
    [
        (
            "/v1/remember",
            [
                {"memory_id": "a/b"},
                {"memory_id": "search"},
                {"version": 0},
                {"status": "redacted"},
                {"embedding": []},
                {"embedding": ["a"]},
                {"embedding": [1, 2], "embedding_dimension": 3},
                {"embedding": [1.7e308, 1.7e308]},
                {"expires_at": "soon"},
            ],
        ),
        ("/v1/recall/context", [{"max_items": 0}, {"include_knowledge": "yes"}, {"owner_timezone": "../etc"}]),
        ("/v1/reminders", [{"due_at": "tomorrow"}, {"content": " "}]),
        ("/v1/update_state", [{"content": " "}, {"ttl_seconds": -1}, {"ttl_seconds": 10**30}]),
    ],
)
def test_wrong_bodies_are_refused_and_change_nothing(api, route, cases):
    for case in cases:
        response = api.post(route, json={"content": "text", "query": "text"} | case)
        assert ok(response, 422)["detail"][0]["loc"][0] == "body", case
    assert api.memory_count() == 0


def test_wrong_parameters_are_refused(api):
    for case in (
        {"query": " "},
        {"limit": 0},
        {"limit": 10**6},
        {"threshold": "nan"},
        {"status": "ready"},
        {"explain": "maybe"},
        {"owner_timezone": "Asia"},
        {"query_mode": "activity_log"},
        {"since": "2026-02-01", "until": "2026-01-01"},
    ):
        assert ok(api.get("/v1/recall", params={"query": "a"} | case), 422)["detail"][0]["loc"][0] == "query", case
