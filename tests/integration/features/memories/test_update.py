from concurrent.futures import ThreadPoolExecutor

import pytest

from testkit.client import ok, refused
from tests.support.audits import assert_audit_passes


def new_url(api, content="Tea is at four", **fields):
    return "/v1/memories/" + ok(api.post("/v1/remember", json={"content": content, **fields}), 201)["id"]


def test_each_field_can_be_set_merged_replaced_or_cleared(server, api):
    url = new_url(api, metadata={"a": 1, "b": 1}, provenance={"tool": "x"}, path="old")
    fields = {
        "source": "notes",
        "logic_path": "l",
        "bucket": "work",
        "team_id": "t",
        "memory_type": "episodic",
        "importance": 0.9,
        "confidence": 0.2,
        "expires_at": "2999-01-01T00:00:00Z",
        "semantic_key": "tea",
    }

    merged = ok(api.patch(url, json={**fields, "metadata": {"a": True}, "provenance": {"v": 2}, "path": None}))
    replacing = {"metadata": {"c": None}, "merge_metadata": False, "provenance": {"v": 3}, "merge_provenance": False}
    replaced = ok(api.patch(url, json={**replacing, "clear": ["path", "expires_at"]}))

    assert fields.items() <= merged.items()
    assert merged["metadata"]["a"] is True
    assert (merged["metadata"]["b"], merged["claimed_provenance"], merged["path"]) == (1, {"tool": "x", "v": 2}, "old")
    assert (replaced["metadata"], replaced["claimed_provenance"]) == ({"c": None}, {"v": 3})
    assert (replaced["path"], replaced["expires_at"], replaced["provenance"]) == (None, None, merged["provenance"])
    assert ok(api.patch(url, json={"bucket": "work"}))["version"] == 3
    server.drain()
    assert len(api.found("tea", filters={"bucket": "work"})) == 1
    assert_audit_passes(server)


def test_of_writers_who_read_one_version_only_one_wins_and_the_rest_all_merge(api):
    url = new_url(api)
    with ThreadPoolExecutor(6) as pool:
        checked = list(pool.map(lambda n: api.patch(url, json={"content": f"At {n}", "version": 1}), range(6)))
        list(pool.map(lambda n: ok(api.patch(url, json={"metadata": {str(n): n}})), range(6)))

    assert sorted(each.status_code for each in checked) == [200, 409, 409, 409, 409, 409]
    assert len(ok(api.get(url))["metadata"]) == 6
    refused(api.patch(url, json={"content": "x"}, headers={"if-match": '"7"'}), 409, "version_conflict")
    ok(api.patch(url, json={"content": "x"}, headers={"if-match": '"8"'}))
    assert [row["version"] for row in api.every_row(f"{url}/history", limit=2)] == list(range(1, 10))


def test_a_bad_update_gets_api_bs_error_and_changes_nothing(api):
    url = new_url(api)
    own_id = url.rpartition("/")[2]
    for body in (
        *({"content": " "}, {"importance": 2}, {"status": "redacted"}, {"clear": ["content"]}, {"version": "1"}),
        *({"superseded_by": "nobody"}, {"superseded_by": own_id}, {"path": "p", "clear": ["path"]}),
    ):
        assert ok(api.patch(url, json=body), 422)["detail"], body
    refused(api.patch(url, json={"content": "x" * 1_048_577}), 413)
    refused(api.patch(url, json={"path": "p"}, headers={"if-match": "soon"}), 422)
    refused(api.delete(url, params={"mode": "shred"}), 400)
    refused(api.post(f"{url}/forget", json={"mode": "shred"}), 422)
    assert ok(api.get(url))["version"] == 1


def test_a_semantic_key_has_one_live_holder_however_it_is_taken(server, api):
    first, second = (api.accept(f"Ada lives in {city}", semantic_key="home")["memory_id"] for city in ("Oslo", "Bern"))
    third = api.accept("Ada lives in Graz")["memory_id"]
    assert api.memory(first)["superseded_by"] == second

    taking = {"semantic_key": "home", "supersession_reason": "She moved"}
    assert ok(api.patch(f"/v1/memories/{third}", json=taking))["superseded"] == [second]
    assert api.found("Ada lives") == [third]
    history = ok(api.get(f"/v1/memories/{second}/history"))["data"]
    assert [(row["action"], row["supersedes"], row["reason"]) for row in history] == [
        ("memory.write", first, None),
        ("memory.supersede", first, "She moved"),
    ]

    ok(api.delete(f"/v1/memories/{third}"))
    ok(api.patch(f"/v1/memories/{first}", json={"status": "active"}))
    assert ok(api.post(f"/v1/memories/{third}/restore"))["superseded"] == [first]
    ok(api.delete(f"/v1/memories/{second}"))
    assert ok(api.post(f"/v1/memories/{second}/restore"))["lifecycle"] == "superseded"
    server.drain()
    assert (api.found("Ada lives"), api.memory_count()) == ([third], 1)
    assert_audit_passes(server)


def test_an_update_reports_the_duplicates_that_it_makes(api):
    duplicate, url = api.accept("Tea is at five")["memory_id"], new_url(api)

    assert ok(api.patch(url, json={"content": "Tea is at five"}))["conflicts"] == [duplicate]
    assert ok(api.patch(url, json={"importance": 1, "detect_conflicts": False}))["conflicts"] == []
    assert api.accept("Tea is at four")["duplicate"] is False


def test_the_query_says_which_scope_a_memory_is_in_and_the_body_moves_it(api):
    url = new_url(api, scope="ada")
    for method, path in (("PATCH", ""), ("POST", "/forget"), ("POST", "/restore"), ("GET", "/history")):
        refused(api.request(method, url + path, params={"scope": "bo"}), 404)
    refused(api.post(f"{url}/forget", json={"scope": "bo"}), 404)

    moved = ok(api.patch(url, params={"scope": "ada"}, json={"scope": "bo"}))

    assert (api.found("tea", scope="ada"), api.found("tea", scope="bo")) == ([], [moved["id"]])


def test_updates_and_restores_pass_the_guard_and_deletes_never_wait_for_it(api, owner):
    url, other = new_url(api), new_url(api, "Lunch is at one")
    assert ok(api.patch(url, json={"content": "Mail ada@example.com"}))["content"] == "Mail [redacted]"
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": "salary"}, "action": "ask"}]}))
    asked = refused(api.patch(url, json={"content": "A salary"}), 409, "approval_required")["details"]["approval_id"]
    ok(owner.post(f"/v1/approvals/{asked}/approve"))
    assert ok(api.patch(url, json={"content": "A salary", "approval_id": asked}))["content"] == "A salary"

    ok(owner.patch("/v1/workspace", json={"paused": True}))
    refused(api.patch(other, json={"content": "Later"}), 423, "tenant_paused")
    ok(api.post(f"{other}/forget", json={"reason": "Wrong"}))
    refused(api.post(f"{other}/restore"), 423, "tenant_paused")
    ok(api.delete(other, params={"mode": "hard_delete"}))
    refused(api.patch(url, json={"status": "deleted", "metadata": {"new": "text"}}), 423, "tenant_paused")
    assert ok(api.patch(url, json={"status": "deleted"}))["status"] == "deleted"


@pytest.mark.parametrize("content", ["Tea is at six", "A long text. " * 1400], ids=["in its item", "in a blob"])
def test_a_repeated_update_gets_its_first_response_until_the_memory_is_erased(api, content):
    url, once = new_url(api), {"idempotency-key": "one"}
    first = ok(api.patch(url, json={"content": content, "version": 1}, headers=once))
    ok(api.patch(url, json={"content": "Later still"}))

    assert ok(api.patch(url, json={"content": content, "version": 1}, headers=once)) == first
    ok(api.delete(url, params={"mode": "redact"}))
    refused(api.patch(url, json={"content": content, "version": 1}, headers=once), 404)


def test_an_update_may_bring_its_own_embedding_and_have_its_type_chosen(server, api, embedder):
    url = new_url(api)
    server.drain()
    vector = {"embedding": list(embedder.embed_query("volcano")), "embedding_model": embedder.name}

    def similarity():
        return ok(api.get("/v1/recall", params={"query": "volcano"}))["results"][0]["similarity"]

    assert ok(api.patch(url, json=vector | {"embedding_model": "another"}))["embedding"]["reason"] == "other_model"
    assert similarity() < 0.9
    updated = ok(api.patch(url, json=vector | {"memory_type": "auto", "expires_at": "2999-01-01"}))
    assert (updated["embedding"]["used"], updated["memory_type"], similarity() > 0.99) == (True, "working", True)
    server.drain()
    assert similarity() > 0.99
    ok(api.patch(url, json={"content": "Tea is at five"}))
    assert similarity() < 0.9
