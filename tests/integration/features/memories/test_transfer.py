"""What an export covers, and what survives an import."""

import pytest

from counterfoil.domain.identity import parse_token
from counterfoil.domain.memories import content_hash_of, row_origin
from counterfoil.features.memories import transfer
from testkit.client import ok

RUN = {"x-agentics-run": "chat-1"}
WINDOW = {
    "kind": "conversation",
    "scope": "ada",
    "messages": [
        {"id": "m1", "role": "user", "name": "Ada", "content": "yes"},
        {"id": "m2", "role": "assistant", "name": "Bot", "content": "Sure?"},
        {"id": "m3", "role": "user", "name": "Ada", "content": "yes"},
    ],
}


def send(api, rows, **fields):
    page = {"format": "agentics-memories/1", "data": rows, **fields}
    return ok(api.post("/v1/memories/import", json=page), 202)["data"]


def outcomes(results):
    return [each["error"]["code"] if "error" in each else each["duplicate"] for each in results]


def accept_all(api, memories):
    return [api.accept(**memory)["memory_id"] for memory in memories]


@pytest.fixture
def elsewhere(server):
    return server.new_workspace()


def test_namespaces_stay_apart_and_in_order(api, owner, elsewhere):
    source = owner.new_key(owner.new_namespace("hr")["id"], ok(api.get("/v1/namespaces"))["data"][0]["id"])
    accept_all(source, [{"content": f"note {n}", "namespace": ("hr", "default")[n % 2]} for n in range(4)])
    rows = source.exported(limit=1)
    results = send(elsewhere.client(), rows)
    assert outcomes(results) == ["namespace_not_found", False] * 2
    assert "'hr'" in results[0]["error"]["message"]

    elsewhere.owner().new_namespace("hr")
    assert outcomes(send(elsewhere.client(), rows)) == ["namespace_out_of_scope", True] * 2
    assert outcomes(send(elsewhere.owner(), rows)) == [False, True] * 2
    placed = {(row["content"], row["namespace"]) for row in elsewhere.owner().exported()}
    assert placed == {(row["content"], row["namespace"]) for row in rows}
    assert [row["content"] for row in rows] == [f"note {n}" for n in range(4)]


def test_a_chat_keeps_its_run_speakers_order_and_message_ids(api, elsewhere):
    ok(api.post("/v1/ingest", json=WINDOW, headers=RUN), 202)
    other = elsewhere.client()
    assert outcomes(send(other, api.exported())) == [False] * 3
    shown = [(row["speaker"], row["content"], row["provenance"]["run_id"]) for row in other.exported()]
    assert shown == [("Ada", "yes", "chat-1"), ("Bot", "Sure?", "chat-1"), ("Ada", "yes", "chat-1")]
    assert outcomes(ok(other.post("/v1/ingest", json=WINDOW, headers=RUN), 202)["data"]) == [True] * 3


def test_an_export_that_goes_round_makes_no_copies(server, api, elsewhere):
    server.freeze()
    accept_all(api, [{"content": text} for text in ("Likes tea", "Mail a@one.example", "Mail b@two.example")])
    other = elsewhere.client()
    assert outcomes(send(other, api.exported())) == [False] * 3
    assert outcomes(send(other, api.exported())) == outcomes(send(api, api.exported())) == [True] * 3
    assert outcomes(send(api, other.exported()[:1])) == [True]
    assert ok(other.post("/v1/memories", json={"content": "Likes tea"}))["duplicate"]


def test_a_row_is_stored_once_under_any_key_and_leaves_no_hash_of_what_was_redacted(server, api, owner):
    row = {"id": "r1", "content": "Mail a@one.example"}
    (first,) = send(api, [row])
    memory = server.backend.store.memories.get(parse_token(api.key).workspace_id, first["memory_id"]).record
    assert memory.origin == row_origin("r1", content_hash_of("Mail [redacted]"))
    assert send(owner, [row])[0]["memory_id"] == first["memory_id"]
    again = server.backend.store.memories.get(parse_token(api.key).workspace_id, first["memory_id"]).record
    assert again.fingerprints["content"] != memory.fingerprints["content"]


@pytest.mark.parametrize(("limit", "merged"), [(1, 25), (2, 0), (100, 25)])
def test_include_all_gives_what_an_erasure_would_remove(server, api, elsewhere, monkeypatch, limit, merged):
    monkeypatch.setattr(transfer, "_MAX_NAMESPACES_MERGED", merged)
    memories = [{"content": "draft 1"}, {"content": "forgotten"}, {"content": "brief", "expires_at": "2090-01-01"}]
    memories += [{"content": city, "semantic_key": "city"} for city in ("Oslo", "Rome")]
    edited, forgotten, *_ = accept_all(api, [memory | {"scope": "ada"} for memory in memories])
    api.accept("not hers", scope="bob")
    for text in ("draft 2", "final"):
        ok(api.patch(f"/v1/memories/{edited}", json={"content": text}))
    ok(api.delete(f"/v1/memories/{forgotten}", params={"reason": "asked"}))
    ok(api.post(f"/v1/memories/{edited}/usage", json={"context": "for a reply"}))
    server.advance(days=365 * 70)

    rows = api.exported(scope="ada", include="all", limit=limit)
    assert [(row["content"], row["state"]) for row in rows] == [
        *[("draft 1", "earlier_version"), ("draft 2", "earlier_version"), ("final", "live")],
        *[("forgotten", "earlier_version"), ("forgotten", "forgotten"), ("brief", "expired")],
        *[("Oslo", "earlier_version"), ("Oslo", "superseded"), ("Rome", "live"), ("for a reply", "live")],
    ]
    assert rows[4]["reason"] == "asked"
    assert outcomes(send(elsewhere.client(), rows)) == [row["state"] != "live" and "not_live" for row in rows]
    assert [row["content"] for row in elsewhere.client().exported(include="all")] == ["final", "Rome", "for a reply"]


def test_a_page_says_what_it_leaves_out(api):
    left_out = [ok(api.get(f"/v1/memories/export{query}"))["left_out"] for query in ("", "?include=all")]
    assert left_out == [["superseded", "forgotten", "expired", "earlier_version"], []]
