"""Which webhook hears of which event, and how much it is told."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from counterfoil.domain.events import Event
from counterfoil.domain.patterns import Pattern, PatternSubject
from counterfoil.features.webhooks.matching import WebhookIndex, match_events
from counterfoil.storage.outbox import Task, event_task
from counterfoil.storage.webhooks import WebhookRecord
from testkit.client import ok, refused
from testkit.receivers import Receiver, as_agent, deliveries, replay, subscribe

TEXT = "Ada's gate code is marzipan."


def test_an_event_that_comes_again_makes_no_second_delivery(server, api, owner, agent, receiver):
    webhook = subscribe(api, agent, receiver, {"q": "gate"})
    api.accept(TEXT, scope="customer-42")
    server.drain("ingest")
    (event,) = map(Task.as_event, server.backend.store.outbox.due("event", server.now(), 10))
    published = event.model_dump_json()
    assert "marzipan" not in published
    assert "customer-42" not in published

    for _ in range(2):
        match_events(server.backend, [Event.model_validate_json(published)] * 2)
        server.drain("event", "delivery")
    assert len(receiver.calls) == len(deliveries(owner, webhook)) == 1


def test_a_webhook_hears_only_its_types_and_nothing_from_before_it(server, api, agent, receiver):
    earlier = api.accept("The gate sticks.")["memory_id"]
    server.drain("ingest")
    subscribe(api, agent, receiver, {"q": "gate"})
    with Receiver() as deletions:
        subscribe(api, agent, deletions, {"q": "gate"}, events=["memory.deleted"], admitted=False)
        later = api.accept(TEXT)["memory_id"]
        ok(api.delete(f"/v1/memories/{earlier}"))
        server.drain()
    assert receiver.heard() == [("memory.admitted", later)]
    assert deletions.heard() == [("memory.deleted", earlier)]


def test_q_reads_the_whole_of_a_long_text(server, api, agent, receiver):
    subscribe(api, agent, receiver, {"q": "marzipan"})
    api.accept("Nothing to report. " * 1000 + TEXT)
    server.drain()
    assert len(receiver.taken[0].data["excerpt"]) == 280


def test_a_memory_deleted_before_delivery_leaks_no_text(server, api, owner, agent, receiver):
    webhook = subscribe(api, agent, receiver, {"q": "gate"})
    memory_id = api.accept(TEXT, scope="customer-42", metadata={"hint": "marzipan"})["memory_id"]
    server.drain("ingest", "event")
    held = str(
        server.backend.table.query(
            server.backend.store.deliveries.key(owner.session["workspace_id"], webhook["id"], "").partition, limit=10
        )
    )
    assert memory_id in held
    assert "marzipan" not in held
    assert "customer-42" not in held

    ok(api.delete(f"/v1/memories/{memory_id}"))
    server.drain()
    assert receiver.heard() == [("memory.admitted", memory_id)]
    assert b"marzipan" not in receiver.taken[0].body


@pytest.mark.parametrize(
    ("event_type", "pattern", "heard"),
    [
        ("approval.requested", {"scope": "customer-42", "agent_id": "planner", "q": "refund"}, True),
        ("approval.requested", {"scope": "customer-43"}, False),
        ("reminder.due", {"agent_id": "another"}, False),
        ("reminder.due", {"namespace_id": "elsewhere"}, False),
        ("erasure.completed", {"agent_id": "another", "scope": "customer-42"}, True),
    ],
)
def test_an_event_without_a_memory_matches_on_namespace_agent_and_scope(
    server, owner, agent, receiver, event_type, pattern, heard
):
    here, _ = owner.new_namespace("here"), owner.new_namespace("elsewhere")
    planner = ok(owner.post("/v1/agents", json={"name": "planner"}), 201)
    subscribe(owner, agent, receiver, pattern, events=[event_type])
    ids = {"namespace_id": here["id"], "agent_id": planner["id"]}
    announced = event_task(event_type, owner.session["workspace_id"], server.now(), scope="customer-42", **ids)
    server.backend.table.transact([announced])
    server.drain()
    assert [call.data for call in receiver.taken] == ([ids] if heard else [])


def test_a_key_hears_nothing_of_a_namespace_that_it_cannot_read(server, api, owner, agent, receiver):
    webhook = subscribe(api, agent, receiver, {"q": "gate"})
    owner.accept(TEXT, namespace=owner.new_namespace("private")["id"])
    server.drain()
    assert receiver.calls == deliveries(owner, webhook) == []


def test_a_revoked_key_hears_nothing_until_an_admin_rebinds_its_webhook(server, api, owner, agent, receiver):
    old, new, foreign = owner.new_key(), owner.new_key(), owner.new_key(owner.new_namespace("other")["id"])
    webhook = subscribe(old, agent, receiver, {"namespace_id": old.namespace_id})
    path = f"/v1/webhooks/{webhook['id']}"
    memory_id = api.accept(TEXT)["memory_id"]
    server.drain("ingest", "event")
    ok(owner.delete(f"/v1/keys/{old.id}"))
    server.drain()
    assert receiver.calls == []
    assert ok(owner.get(path))["silenced"] == "key_revoked"

    refused(new.post(f"{path}/rebind", json={"key_id": new.id}, headers=as_agent(agent)), 403)
    refused(owner.post(f"{path}/rebind", json={"key_id": old.id}), 404, "key_not_found")
    refused(owner.post(f"{path}/rebind", json={"key_id": foreign.id}), 400)
    assert ok(owner.post(f"{path}/rebind", json={"key_id": new.id}))["silenced"] is None
    replay(owner, *deliveries(owner, webhook, status="withheld"))
    server.drain()
    assert receiver.heard() == [("memory.admitted", memory_id)]


def test_a_deleted_agents_webhook_stays_silent_when_its_name_is_taken_again(server, api, owner, agent, receiver):
    subscribe(api, agent, receiver, {"q": "gate"})
    ok(owner.delete(f"/v1/agents/{agent['id']}"))
    ok(owner.post("/v1/agents", json={"name": agent["name"]}), 201)
    api.accept(TEXT)
    server.drain()
    assert receiver.calls == []
    assert ok(owner.get("/v1/webhooks"))["data"][0]["silenced"] == "agent_deleted"


def test_each_change_has_a_receipt_without_the_url_the_pattern_or_a_secret(server, api, owner, agent, receiver):
    created = subscribe(api, agent, receiver, {"q": "marzipan"})
    path = f"/v1/webhooks/{created['id']}"
    answers = {
        "webhook.create": created,
        "webhook.rotate": ok(owner.post(f"{path}/rotate")),
        "webhook.rebind": ok(owner.post(f"{path}/rebind", json={"key_id": owner.new_key().id})),
        "webhook.delete": ok(owner.delete(path)),
    }
    for action, answer in answers.items():
        body = server.backend.store.receipts.get(owner.session["workspace_id"], answer["receipt_id"]).body
        assert (body["action"], body["webhook_id"]) == (action, created["id"])
        assert not any(private in str(body) for private in ("127.0.0.1", "marzipan", "whsec_"))


_few = st.sampled_from(["red", "blue"])
_patterns = st.fixed_dictionaries(
    {},
    optional={
        "namespace_id": _few,
        "scope": _few,
        "path": st.sampled_from(["red", "r%", "%"]),
        "metadata": st.sampled_from([{"n": 1}, {"n": {"in": [1, 2]}}, {"n": {"ne": 1}}, {"n": {"gt": 1}}]),
        "q": st.sampled_from(["red", "-red", '"red pumps"', "red OR blue", "blue OR -pump", "東京"]),
    },
)
_candidates = st.builds(
    PatternSubject,
    st.just("workspace"),
    _few,
    st.fixed_dictionaries({"scope": _few | st.none(), "path": _few | st.none()}),
    st.sampled_from([{}, {"n": 1}, {"n": 2}]),
    st.lists(st.sampled_from(["red", "blue", "pump", "東京都"]), max_size=3).map(" ".join),
)


@given(st.lists(_patterns, min_size=5, max_size=20), _candidates)
def test_the_index_finds_what_trying_every_pattern_finds(patterns, candidate):
    same = {"workspace_id": "workspace", "events": [], "created_at": datetime.now(UTC)}
    webhooks = [
        WebhookRecord.model_construct(id=str(place), pattern=Pattern(**pattern), **same)
        for place, pattern in enumerate(patterns)
    ]
    expected = {webhook.id for webhook in webhooks if webhook.pattern.matches(candidate)}
    assert {webhook.id for webhook in WebhookIndex(webhooks).matching(candidate)} == expected
