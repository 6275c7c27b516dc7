"""Repeats over time, and beside the tasks that run in the background."""

from datetime import datetime

from counterfoil.domain.identity import parse_token
from counterfoil.features.admin.audit.memories import check_memory
from testkit.client import ok


def repeat(api, content, **fields):
    return ok(api.post("/v1/memories", json={"content": content, **fields}))


def test_a_repeat_takes_the_date_and_keeps_its_usage_and_its_audit(server, api):
    server.freeze()
    memory_id = api.accept("I live in Paris")["memory_id"]
    assert repeat(api, "I live in Paris")["version"] == 1
    ok(api.post(f"/v1/memories/{memory_id}/usage", json={}))
    for version in (2, 3):
        server.advance(days=30)
        assert repeat(api, "I live in Paris")["version"] == version
        assert datetime.fromisoformat(api.memory(memory_id)["occurred_at"]) == server.now()
    server.drain()
    assert ok(api.get(f"/v1/memories/{memory_id}/usage"))["count"] == 1
    assert check_memory(server.backend.store, parse_token(api.key).workspace_id, memory_id) == []


def test_a_pack_shows_what_came_last_within_a_day(server, api):
    server.freeze(datetime.fromisoformat("2030-01-01T08:00:00Z"))
    for city in ("Paris", "Rome", "Paris"):
        server.advance(hours=1)
        api.remember(f"I live in {city}")
    text = ok(api.post("/v1/recall/context", json={"query": "Where do I live?"}))["context_text"]
    assert "Rome (at 10:00:00, " in text
    assert "Paris (at 11:00:00, " in text


def test_a_repeat_neither_escapes_a_running_erasure_nor_is_lost_to_it(server, api, owner):
    api.accept("I live in Paris", scope="ada", metadata={"door": 12})
    eraser = owner.new_key(scopes=["memory.erase"])
    ok(eraser.post("/v1/erasures", json={"scope": "ada"}), 202)
    assert not api.accept("I live in Paris", scope="ada")["duplicate"]
    server.drain()
    assert [row["metadata"] for row in api.exported(include="all")] == [{}]
