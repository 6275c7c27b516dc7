from testkit.client import ok, refused
from tests.support.control import asked, configured, post


def test_a_pause_stops_writes_and_neither_reads_nor_deletes(api, owner):
    memory_id = api.accept("Soup wants salt")["memory_id"]
    with configured(owner, paused=True):
        refused(post(api, "Tyres need air"), 423, "tenant_paused")
        refused(api.post("/v1/memories/batch", json={"memories": [{"content": "x"}]}), 423, "tenant_paused")
        refused(api.patch("/v1/workspace", json={"paused": False}), 403, "user_session_required")
        assert api.search("salt")["receipt_id"]
        ok(api.delete(f"/v1/memories/{memory_id}"))
    assert api.exported() == []
    api.accept("Tyres need air")


def test_an_approval_covers_exactly_what_was_asked_and_is_used_once(api, owner):
    rules = [
        {"match": {"namespace_id": api.namespace_id, "q": "salary"}, "action": "ask"},
        {"match": {"namespace_id": api.namespace_id, "path": "secrets/%"}, "action": "deny"},
    ]
    with configured(owner, write_rules=rules):
        refused(post(api, "The salary plan", path="secrets/pay"), 403, "write_denied")
        approval_id = asked(post(api, "The salary plan"))
        shown = ok(owner.get(f"/v1/approvals/{approval_id}"))
        assert shown["subject"]["memories"][0]["content"] == "The salary plan"
        refused(api.post(f"/v1/approvals/{approval_id}/approve"), 403, "user_session_required")
        assert asked(post(api, "The salary plan", approval_id=approval_id)) == approval_id
        assert api.exported() == []

        decision = ok(owner.post(f"/v1/approvals/{approval_id}/approve"))
        assert ok(api.get(f"/v1/approvals/{approval_id}"))["receipt_id"] == decision["receipt_id"]
        refused(post(api, "Another salary plan", approval_id=approval_id), 409, "approval_mismatch")
        accepted = api.accept("The salary plan", approval_id=approval_id)
        refused(post(api, "The salary plan", approval_id=approval_id), 409, "approval_used")
    assert ok(api.get(f"/v1/receipts/{accepted['receipt_id']}"))["body"]["approval_id"] == approval_id


def test_a_bulk_delete_waits_for_a_person_and_gives_each_delete_a_receipt(api, owner):
    kept, *ids = (api.accept(f"note {number}")["memory_id"] for number in range(4))
    approval_id = asked(api.post("/v1/memories/bulk-delete", json={"ids": ids}))
    receipt = {"approval_receipt_id": ok(owner.post(f"/v1/approvals/{approval_id}/approve"))["receipt_id"]}
    refused(api.post("/v1/memories/bulk-delete", json={"ids": [kept, *ids], **receipt}), 409, "approval_mismatch")
    answer = ok(api.post("/v1/memories/bulk-delete", json={"ids": ids[::-1], **receipt}))
    assert (answer["deleted"], set(answer["receipt_ids"])) == (3, set(ids))
    assert ok(api.get(f"/v1/receipts/{answer['receipt_ids'][ids[0]]}"))["body"]["memory_id"] == ids[0]
    assert [row["id"] for row in api.exported()] == [kept]


def test_a_plan_limit_refuses_a_write_until_there_is_room(api, owner):
    first = api.accept("Soup wants salt")["memory_id"]
    usage = ok(api.get("/v1/workspace"))["usage"]
    assert usage["days"][-1]["writes"] >= 1
    with configured(owner, limits={"stored_memories": usage["stored_memories"]}):
        refused(post(api, "Tyres need air"), 402, "plan_memory_limit")
        ok(api.delete(f"/v1/memories/{first}"))
        api.accept("Tyres need air")
    with configured(owner, limits={"monthly_actions": 1}):
        refused(post(api, "Kilns fire on Mondays"), 402, "plan_action_limit")
        assert api.search("air")["receipt_id"]


def test_a_response_says_where_its_time_went(api):
    header = api.post("/v1/memories/search", json={"query": "salt"}).headers["server-timing"]
    assert {"auth", "receipts", "total"} <= {part.split(";")[0] for part in header.split(", ")}
