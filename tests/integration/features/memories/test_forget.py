from datetime import timedelta

from counterfoil.domain.receipts import commitments
from counterfoil.storage import outbox
from testkit.client import ok, refused
from tests.support.audits import assert_audit_passes


def history(api, memory_id):
    return api.get(f"/v1/memories/{memory_id}/history")


def restore(api, memory_id, **body):
    return api.post(f"/v1/memories/{memory_id}/restore", json=body)


def test_the_history_says_why_a_memory_was_forgotten_and_restored(server, api):
    memory_id = api.accept("The ferry leaves at noon")["memory_id"]
    refused(restore(api, memory_id), 409, "not_deleted")
    why = {"reason": "Asked by ada@example.com", "metadata": {"ticket": 7}}
    ok(api.post(f"/v1/memories/{memory_id}/forget", json=why))
    refused(api.delete(f"/v1/memories/{memory_id}"), 404)
    refused(api.patch(f"/v1/memories/{memory_id}", json={"content": "x"}), 404)
    ok(restore(api, memory_id, reason="A mistake"))

    assert [(row["action"], row["reason"], row["reason_metadata"]) for row in ok(history(api, memory_id))["data"]] == [
        ("memory.write", None, None),
        ("memory.delete", "Asked by [redacted]", {"ticket": 7}),
        ("memory.restore", "A mistake", None),
    ]
    server.advance(days=31)
    server.drain()
    assert api.found("ferry") == [memory_id]
    assert_audit_passes(server)


def test_a_tombstone_holds_the_replacement_and_the_receipt_commits_to_the_reason(server, api):
    memory_id = api.accept("The ferry leaves at noon", metadata={"pier": 3}, source="trips")["memory_id"]
    body = {"mode": "redact", "replacement_content": "Withdrawn", "metadata": {"ticket": 7}, "reason": "A complaint"}

    response = ok(api.post(f"/v1/memories/{memory_id}/forget", json=body))

    [row] = ok(history(api, memory_id))["data"]
    assert (row["lifecycle"], row["content"], row["metadata"], row["source"]) == (
        "redacted",
        "Withdrawn",
        {"ticket": 7},
        None,
    )
    receipt = ok(api.get(f"/v1/receipts/{response['receipt_id']}"))["body"]
    assert receipt["reason_commitment"] == commitments(response["reason_salt"], reason="A complaint")["reason"]
    server.drain()
    assert_audit_passes(server)
    ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))
    refused(history(api, memory_id), 404)
    server.drain()
    assert_audit_passes(server)


def test_an_expired_memory_is_hidden_at_once_then_deleted_and_can_be_restored(server, api):
    soon = (server.now() + timedelta(hours=1)).isoformat()
    expiring, extended = (api.accept(f"Visitor pass {n}", expires_at=soon)["memory_id"] for n in (1, 2))
    ok(api.patch(f"/v1/memories/{extended}", json={"clear": ["expires_at"]}))
    server.drain()

    server.advance(hours=2)

    refused(api.get(f"/v1/memories/{expiring}"), 404)
    assert (api.found("visitor pass"), api.listed()) == ([extended], [extended])
    server.drain()
    assert api.memory_count() == 1
    assert ok(history(api, expiring))["data"][-1]["lifecycle"] == "deleted"
    assert ok(restore(api, expiring))["expires_at"] is None
    server.drain()
    assert api.memory_count() == 2
    assert_audit_passes(server)


def test_retention_ends_for_each_memory_in_its_own_time(server, api):
    early = [api.accept(f"Early note {n}")["memory_id"] for n in range(15)]
    late = api.accept("Late note")["memory_id"]
    for memory_id in early:
        ok(api.delete(f"/v1/memories/{memory_id}"))
    server.advance(days=20)
    ok(api.delete(f"/v1/memories/{late}"))
    server.drain()

    server.advance(days=11)
    refused(restore(api, early[0]), 404)
    server.drain()

    assert {history(api, memory_id).status_code for memory_id in early} == {404}
    ok(history(api, late))
    server.advance(days=20)
    server.drain()
    refused(history(api, late), 404)
    assert_audit_passes(server)


def test_a_changed_retention_holds_for_what_is_deleted_already(server, api, access):
    memory_id = api.accept("A note")["memory_id"]
    ok(api.delete(f"/v1/memories/{memory_id}"))
    server.drain()
    ok(access.owner().patch("/v1/workspace", json={"retention_days": 90}))
    server.advance(days=40)
    server.drain()
    ok(history(api, memory_id))

    ok(access.owner().patch("/v1/workspace", json={"retention_days": 7}))
    server.drain()

    refused(history(api, memory_id), 404)


def test_a_restore_needs_room_in_the_plan(api, owner):
    memory_id = api.accept("One")["memory_id"]
    ok(api.delete(f"/v1/memories/{memory_id}"))
    api.accept("Two")
    ok(owner.patch("/v1/workspace", json={"limits": {"stored_memories": 1}}))

    refused(restore(api, memory_id), 402, "plan_memory_limit")


def test_a_chat_window_sent_again_does_not_undo_a_forget(server, api):
    def send():
        window = {"kind": "conversation", "messages": [{"id": "1", "role": "user", "content": "I am allergic"}]}
        return ok(api.post("/v1/ingest", json=window, headers={"x-agentics-run": "chat"}), 202)["data"][0]

    memory_id = send()["memory_id"]
    ok(api.delete(f"/v1/memories/{memory_id}"))

    assert (send()["duplicate"], api.exported()) == (True, [])
    ok(restore(api, memory_id))
    assert send()["memory_id"] == memory_id
    assert_audit_passes(server)
    ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))
    assert send()["error"]["code"] == "memory_erased"


def test_two_workspaces_memories_with_one_id_and_one_expiry_both_expire(server, api, monkeypatch):
    monkeypatch.setattr(outbox, "SHARDS", 1)
    other = server.new_workspace().client()
    for each in (api, other):
        each.accept("Visitor pass", memory_id="pass-1", expires_at="2090-01-01")
    server.advance(days=366 * 80)
    server.drain("expiry")
    assert api.memory_count() == other.memory_count() == 0
