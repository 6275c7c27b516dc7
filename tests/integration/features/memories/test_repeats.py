"""Repeats over time, and beside the tasks that run in the background."""

from datetime import datetime

import pytest

from counterfoil.domain.identity import parse_token
from counterfoil.features.admin.audit.memories import check_memory
from testkit.client import ok

ALLERGY = "Ada has a severe walnut allergy"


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


def finds_by_meaning(api, memory_id):
    hits = api.search("Which foods are dangerous?")["hits"]
    return any(hit["memory_id"] == memory_id and hit["why"]["signals"].get("meaning") for hit in hits)


@pytest.mark.parametrize("text", [ALLERGY, f"{ALLERGY}. " * 400], ids=["short", "too long to embed inline"])
def test_a_change_that_keeps_the_text_keeps_it_searchable_by_meaning(server, api, text):
    memory_id = api.accept(text)["memory_id"]
    api.accept("I live in Rome")
    server.drain()
    assert repeat(api, text)["version"] == 2
    assert finds_by_meaning(api, memory_id)
    ok(api.patch(f"/v1/memories/{memory_id}", json={"metadata": {"checked": True}}))
    assert finds_by_meaning(api, memory_id)
    ok(api.delete(f"/v1/memories/{memory_id}"))
    ok(api.post(f"/v1/memories/{memory_id}/restore", json={}))
    assert finds_by_meaning(api, memory_id)


def test_a_repeat_keeps_the_vectors_that_the_index_does_not_have_yet(api):
    memory_id = api.accept("To be filled in")["memory_id"]
    ok(api.patch(f"/v1/memories/{memory_id}", json={"content": ALLERGY}))
    api.accept("I live in Rome")
    assert repeat(api, ALLERGY)["version"] == 3
    assert finds_by_meaning(api, memory_id)
