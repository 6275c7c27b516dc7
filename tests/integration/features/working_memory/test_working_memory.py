"""Reminders, working state, the timeline, restart snapshots and usage."""

from datetime import timedelta

from testkit.client import ok, refused
from testkit.receivers import Receiver, new_agent, subscribe
from tests.support.control import approved, configure


def post(api, route, status=201, headers=None, **body):
    return ok(api.post(route, json=body, headers=headers), status)


def listed(api, route, **params):
    return [row["id"] for row in ok(api.get(route, params=params))["items"]]


def test_a_reminder_is_announced_once_and_only_if_still_open(server, api, owner):
    def remind(content, hours):
        return post(api, "/v1/reminders", content=content, due_at=(server.now() + timedelta(hours=hours)).isoformat())[
            "id"
        ]

    def heard_after(hours):
        server.advance(hours=hours)
        server.drain()
        return [call.data["memory_id"] for call in receiver.calls if call.event["type"] == "reminder.due"]

    with Receiver() as receiver:
        subscribe(api, new_agent(owner), receiver, {"path": "reminders"}, events=["reminder.due"])
        later, due, done, forgotten, moved = (remind("Call the dentist", hours) for hours in (30, 1, 1, 1, 1))
        undated = post(api, "/v1/reminders", content="Some day")["id"]
        post(api, f"/v1/reminders/{done}/complete", 200)
        post(api, f"/v1/memories/{forgotten}/forget", 200)
        postponed = {"due_at": (server.now() + timedelta(hours=3)).isoformat()}
        ok(api.patch(f"/v1/memories/{moved}", json={"metadata": postponed}))
        assert listed(api, "/v1/reminders") == [due, moved, later, undated]
        assert heard_after(0) == []
        assert heard_after(2) == [due]
        assert heard_after(2) == [due, moved]


def test_completing_keeps_to_scope_and_happens_once(api):
    reminder = post(api, "/v1/reminders", content="Renew the permit", scope="ada", bucket="work")["id"]
    route = f"/v1/reminders/{reminder}/complete"
    refused(api.post(route, json={"scope": "bob"}), 404)
    refused(api.post(route, json={"bucket": "home"}), 404)
    refused(api.post(f"/v1/reminders/{api.remember('No reminder')}/complete"), 404)
    first = post(api, route, 200, note="Told ada@example.com", scope="ada", bucket="w%")
    assert (first["note"], first["version"]) == ("Told [redacted]", 2)
    assert post(api, route, 200, note="Again") == first
    assert listed(api, "/v1/reminders", item_status="all", scope="ada") == [reminder]
    pack = post(api, "/v1/recall/context", 200, query="permit", scope="ada")
    assert f"(completed reminder {reminder})" in pack["context_text"]


def test_state_is_replaced_renewed_and_lapses(server, api):
    def update(**fields):
        return post(api, "/v1/update_state", 200, ttl_seconds=3600, **fields)

    update(current_task="Drafting")
    update(current_task="Other work", scope="other")
    update(current_task="Reviewing", blocked_reason="No access")
    server.advance(minutes=50)
    latest = update(current_task="Reviewing", blocked_reason="No access")
    server.advance(minutes=50)
    assert ok(api.get("/v1/state")) == latest
    assert latest["content"] == "Current task: Reviewing\nBlocked by: No access"
    assert api.recalled("current task") == [latest["id"]]
    server.advance(minutes=11)
    refused(api.get("/v1/state"), 404)


def test_the_timeline_keeps_repeats_and_pages(api):
    route = "/v1/timeline/events"
    ids = [post(api, route, content="Tests ran", event_type=kind, session_id="s")["id"] for kind in ("a", "b", "a")]
    api.remember("Not an event", memory_type="episodic")
    assert listed(api, route) == ids[::-1]
    assert listed(api, route, event_type="b") == [ids[1]]
    assert listed(api, route, session_id="another") == []
    assert listed(api, route, cursor=ok(api.get(route, params={"limit": 2}))["next_cursor"]) == [ids[0]]


def test_a_snapshot_keeps_its_moment_and_no_erased_text(api):
    route = "/v1/restart/snapshot"
    refused(api.get(route), 404)
    post(api, "/v1/update_state", 200, content="Halfway", scope="a")
    event = post(api, "/v1/timeline/events", content="Met the marzipan vendor", scope="a")["id"]
    post(api, "/v1/timeline/events", content="Elsewhere", scope="b")
    taken = post(api, route, scope="a")
    assert [row["id"] for row in taken["events"]] == [event]
    post(api, "/v1/update_state", 200, content="Finished", scope="a")
    post(api, f"/v1/memories/{event}/forget", 200, mode="hard_delete")
    again = api.get(route, params={"scope": "a"})
    assert (ok(again)["id"], again.json()["state"]["content"]) == (taken["id"], "Halfway")
    assert "marzipan" not in again.text


def test_a_forged_snapshot_reads_no_other_scope(api):
    secret = api.remember("Bob's locker is north", scope="bob")
    api.remember("Forged", scope="ada", memory_type="restart_snapshot", metadata={"event_ids": [secret, 7]})
    assert ok(api.get("/v1/restart/snapshot", params={"scope": "ada"}))["events"] == []


def test_uses_are_counted_and_stay_out_of_searches(server, api):
    memory_id = api.remember("The wifi is called Heron", scope="a")
    route = f"/v1/memories/{memory_id}/usage"
    for _ in range(2):
        post(api, route, 200, context="Answering about the wifi", usage_tracking_id="turn-1")
    post(api, route, 200, action="rejected")
    for _ in range(2):
        usage = ok(api.get(route))
        assert (usage["count"], [use["action"] for use in usage["items"]]) == (2, ["rejected", "used"])
        assert api.found("wifi") == api.recalled("wifi") == api.listed() == [memory_id]
        server.drain()
    refused(api.get(route, params={"scope": "b"}), 404)
    refused(api.post("/v1/memories/unknown/usage"), 404)


def test_every_text_passes_the_guard_and_is_stored_once(api, owner):
    text = "Mail ada@example.com"
    bodies = {
        "/v1/reminders": {"content": text},
        "/v1/update_state": {"next_action": text},
        "/v1/timeline/events": {"content": text},
        "/v1/restart/snapshot": {"session_id": text},
        f"/v1/memories/{api.remember('A fact')}/usage": {"context": text},
    }
    for route, body in bodies.items():
        first, second = (api.post(route, json=body, headers={"Idempotency-Key": route}) for _ in range(2))
        assert "Mail [redacted]" in first.text
        assert "ada@" not in first.text
        assert first.json() == second.json()
        assert ok(api.get(f"/v1/receipts/{first.json()['receipt_id']}"))["action"] == "memory.write"
    ok(owner.patch("/v1/workspace", json={"paused": True}))
    for route, body in bodies.items():
        refused(api.post(route, json=body), 423)


def test_a_reminder_that_was_forgotten_and_restored_is_announced_once(server, api, agent, receiver):
    subscribe(api, agent, receiver, {"path": "reminders"}, events=["reminder.due"], admitted=False)
    due_at = (server.now() + timedelta(hours=1)).isoformat()
    reminder = post(api, "/v1/reminders", content="Call the dentist", due_at=due_at)["id"]
    post(api, f"/v1/memories/{reminder}/forget", 200)
    post(api, f"/v1/memories/{reminder}/restore", 200)
    server.advance(hours=2)
    server.drain()
    assert [call.data["memory_id"] for call in receiver.calls] == [reminder]


def test_a_completions_receipt_names_its_approval_and_what_was_redacted(api, owner):
    route = f"/v1/reminders/{post(api, '/v1/reminders', content='Renew the permit')['id']}/complete"
    configure(owner, write_rules=[{"match": {}, "action": "ask"}])
    body = {"note": "Told ada@example.com"}
    approval_id = approved(owner, api.post(route, json=body))
    completed = post(api, route, 200, approval_id=approval_id, **body)
    receipt = ok(api.get(f"/v1/receipts/{completed['receipt_id']}"))["body"]
    assert (receipt.get("approval_id"), receipt.get("redacted")) == (approval_id, ["email"])


def test_an_event_that_has_expired_already_is_answered_as_stored(api):
    assert post(api, "/v1/timeline/events", content="Tests ran", expires_at="2020-01-01")["content"] == "Tests ran"
    assert listed(api, "/v1/timeline/events") == []


def test_a_use_that_says_nothing_is_refused(api):
    response = api.post(f"/v1/memories/{api.remember('A fact')}/usage", json={"action": " "})
    assert refused(response, 422)["details"]["field"] == "action"
