import importlib
import importlib.util
import inspect
import sys
from pathlib import Path
from types import ModuleType

import pytest

SCOPE = "hermes/default"


@pytest.fixture(scope="module")
def published():
    """The client's module as published, without the `__init__` that imports its host."""
    package = sys.modules["xmemo_alone"] = ModuleType("xmemo_alone")
    package.__path__ = [str(Path(importlib.util.find_spec("hermes_xmemo").origin).parent / "xmemo")]
    return importlib.import_module("xmemo_alone.client")


def test_every_method_of_the_published_client_works(api, published):
    real, called = published.XMemoClient(api.url, api.key, agent_instance_id="laptop", timeout=60), set()

    class Watched:
        def __getattr__(self, name):
            called.add(name)
            return getattr(real, name)

    client = Watched()
    assert client.health()["status"]

    fact = client.remember("Deploys go out on Tuesdays", "ops/deploys", importance=0.9, idempotency_key="one")
    assert client.remember("Deploys go out on Tuesdays", "ops/deploys", importance=0.9, idempotency_key="one") == fact
    other = client.remember("The office plant is a fern", "office", semantic_key="plant")
    window = {"since": "2020-01-01T00:00:00+09:00", "until": "2999-01-01T00:00:00Z", "owner_timezone": "Asia/Tokyo"}
    assert client.search("when do we deploy", scope=SCOPE, explain=True, **window)[0]["id"] == fact["id"]
    assert [row["id"] for row in client.list_memories()] == [other["id"], fact["id"]]
    assert [row["id"] for row in client.list_memories(path="ops/")] == [fact["id"]]
    assert client.mark_used(fact["id"], context="Planning the release", metadata={"turn": 3})["action"] == "used"
    explained = client.get_memory(fact["id"])
    assert (explained["content"], explained["path"]) == ("Deploys go out on Tuesdays", "ops/deploys")
    assert [use["context"] for use in explained["usage"]["items"]] == ["Planning the release"]

    state = client.update_state(current_task="Migrating the ledger", next_action="Run the backfill")
    pack = client.recall_context("ledger migration", scope=SCOPE, hypothetical_answer="We are backfilling")
    assert pack["items"][0]["id"] == state["id"]
    assert "Run the backfill" in pack["context_text"]

    event = client.record_event("Backfill started", event_type="milestone", session_id="s1")
    reminder = client.create_reminder("Check the backfill", due_at="2999-01-01T09:00:00+09:00", session_id="s1")
    assert [(row["id"], row["due_at"]) for row in client.list_reminders()] == [(reminder["id"], "2999-01-01T00:00:00Z")]
    snapshot = client.create_restart_snapshot(session_id="s1")
    assert snapshot["state"]["next_action"] == "Run the backfill"
    assert [row["id"] for row in snapshot["reminders"] + snapshot["events"]] == [reminder["id"], event["id"]]
    assert client.complete_reminder(reminder["id"], note="All rows match")["item_status"] == "completed"
    assert client.list_reminders() == []
    assert client.list_reminders(item_status="completed")[0]["note"] == "All rows match"

    client.forget(fact["id"], reason="Out of date")
    with pytest.raises(published.XMemoClientError) as refusal:
        client.get_memory(fact["id"])
    assert refusal.value.status_code == 404
    client.close()
    assert called == {name for name, _ in inspect.getmembers(real, inspect.ismethod) if not name.startswith("_")}
