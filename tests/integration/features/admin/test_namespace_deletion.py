from unittest.mock import patch

import pytest

from counterfoil.features.admin import namespace_deletion
from counterfoil.features.memories import add
from testkit.client import ok, refused
from tests.support.audits import assert_audit_passes
from tests.support.faults import failing


@pytest.fixture
def old(owner):
    return owner.new_key(owner.new_namespace("old")["id"])


def delete(owner, key, **params):
    return owner.delete(f"/v1/namespaces/{key.namespace_id}", params=params)


def fill(key, count):
    memories = [{"content": f"note {number}"} for number in range(count)]
    for start in range(0, count, 100):
        ok(key.post("/v1/memories/batch", json={"memories": memories[start : start + 100]}), 202)


def counts(owner):
    return {row["name"]: row["memory_count"] for row in owner.every_row("/v1/namespaces", include="stats")}


def test_more_memories_than_a_page_all_move_deleted_ones_too(server, owner, api, old):
    fill(old, 131)
    ok(old.delete(f"/v1/memories/{(forgotten := old.exported()[0]['id'])}"))
    assert ok(delete(owner, old, move_to="default"))["moved"] == 130
    assert counts(owner) == {"default": 130}
    server.drain()
    assert len(api.exported()) == 130
    assert len(api.found("note", k=50)) == 50
    ok(api.post(f"/v1/memories/{forgotten}/restore"))
    assert_audit_passes(server)


def test_a_long_move_goes_on_by_itself_and_takes_no_more_writes(server, owner, old, monkeypatch):
    monkeypatch.setattr(namespace_deletion, "TURN_SECONDS", 0)
    monkeypatch.setattr(namespace_deletion, "BATCH_SIZE", 2)
    target = owner.new_key(owner.new_namespace("new")["id"])
    fill(old, 7)
    assert ok(delete(owner, old, move_to="new"), 202)["deleted"] is False
    assert ok(owner.get(f"/v1/namespaces/{old.namespace_id}"))["moving_to"] == target.namespace_id
    refused(old.post("/v1/memories", json={"content": "too late"}), 409, "namespace_deleting")
    refused(old.post("/v1/erasures", json={"scope": "ada"}), 409, "namespace_deleting")
    refused(delete(owner, old, move_to="default"), 409, "namespace_deleting")
    refused(delete(owner, target, move_to="default"), 409, "namespace_busy")
    server.drain("namespace_delete")
    assert counts(owner) == {"default": 0, "new": 7}


def test_a_move_that_an_outage_cut_short_is_finished_later(server, owner, old):
    fill(old, 20)
    commits = iter(range(1000))
    with failing(server.backend.table, "transact", when=lambda _: next(commits) >= 2):
        refused(delete(owner, old, move_to="default"), 503)
    assert 0 < counts(owner)["default"] < 20
    server.advance(minutes=2)
    server.drain("namespace_delete")
    assert counts(owner) == {"default": 20}
    assert_audit_passes(server)


def test_asking_again_for_a_move_that_was_cut_short_finishes_it_under_the_first_receipt(server, owner, old):
    fill(old, 1)
    commits = iter(range(1000))
    with failing(server.backend.table, "transact", when=lambda _: next(commits) >= 1):
        refused(delete(owner, old, move_to="default"), 503)
    again = ok(delete(owner, old, move_to="default"))
    assert again["moved"] == 1
    assert [row["id"] for row in owner.every_row("/v1/receipts", action="namespace.delete")] == [again["receipt_id"]]


def test_of_two_memories_with_one_semantic_key_the_later_stays_active(server, owner, api, old):
    api.accept("seat: aisle", semantic_key="seat")
    seat = old.accept("seat: window", semantic_key="seat")
    old.accept("meal: fish", semantic_key="meal")
    meal = api.accept("meal: vegan", semantic_key="meal")
    ok(delete(owner, old, move_to="default"))
    server.drain()
    assert api.listed() == [meal["memory_id"], seat["memory_id"]]
    assert_audit_passes(server)


def test_a_move_waits_for_an_erasure(server, owner, old):
    old.accept("asked to be forgotten", scope="ada")
    ok(owner.new_key(old.namespace_id, scopes=["memory.erase"]).post("/v1/erasures", json={"scope": "ada"}), 202)
    refused(delete(owner, old, move_to="default"), 409, "namespace_busy")
    server.drain()
    assert ok(delete(owner, old, move_to="default"))["moved"] == 0


def test_without_a_move_what_had_been_deleted_is_erased(server, owner, old):
    memory_id = old.accept("a secret")["memory_id"]
    ok(old.delete(f"/v1/memories/{memory_id}"))
    ok(delete(owner, old, erase_retired=True))
    server.drain()
    assert not any("a secret" in item.body for item in server.backend.table.scan(["memory#"]))
    assert_audit_passes(server)


@pytest.mark.parametrize("params", [{}, {"move_to": "default"}])
def test_a_write_that_commits_just_after_the_delete_is_not_lost(server, owner, old, params):
    commit = add.commit_plans

    def overtaken(*arguments):
        ok(delete(owner, old, **params))
        commit(*arguments)

    with patch.object(add, "commit_plans", overtaken):
        memory_id = old.accept("just in time")["memory_id"]
    server.advance(minutes=2)
    server.drain()
    assert owner.listed() == [memory_id]
