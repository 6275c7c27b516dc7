import pytest

from testkit.client import eventually, ok, refused


def test_an_update_is_found_on_return_and_each_version_has_its_receipt(api):
    memory_id = api.accept("The kiln is fired on Mondays", metadata={"room": 1, "by": "Ada"})["memory_id"]
    url = f"/v1/memories/{memory_id}"

    updated = ok(
        api.patch(url, json={"content": "The kiln is fired on Fridays", "metadata": {"room": 2}, "version": 1})
    )

    assert (updated["version"], updated["status"], updated["metadata"]) == (2, "active", {"room": 2, "by": "Ada"})
    assert [hit["content"] for hit in api.search("kiln")["hits"]] == ["The kiln is fired on Fridays"]
    assert (api.listed(q="Fridays"), api.listed(q="Mondays")) == ([memory_id], [])
    late = refused(api.patch(url, json={"content": "Never", "version": 1}), 409, "version_conflict")
    assert late["details"]["current_version"] == 2
    history = ok(api.get(f"{url}/history"))["data"]
    assert [row["content"][-7:] for row in history] == ["Mondays", "Fridays"]
    receipts = [ok(api.get(f"/v1/receipts/{row['receipt_id']}")) for row in history]
    assert [each["action"] for each in receipts] == ["memory.write", "memory.update"]
    assert [each["hash"] for each in receipts] == [row["receipt_hash"] for row in history]


def test_a_forgotten_memory_is_gone_at_once_and_comes_back_when_restored(api):
    memory_id = api.accept("The gate code changes in spring")["memory_id"]

    ok(api.post(f"/v1/memories/{memory_id}/forget", json={"reason": "No longer needed"}))

    refused(api.get(f"/v1/memories/{memory_id}"), 404)
    assert (api.found("gate code"), api.listed(), api.exported()) == ([], [], [])
    assert ok(api.post(f"/v1/memories/{memory_id}/restore"))["status"] == "active"
    assert (api.found("gate code"), api.listed()) == ([memory_id], [memory_id])


@pytest.mark.parametrize(("mode", "restoring"), [("hard_delete", 404), ("redact", 409)])
def test_an_erased_memory_cannot_be_read_or_restored(api, mode, restoring):
    accepted = api.accept("The safe is behind the heron")
    url = f"/v1/memories/{accepted['memory_id']}"

    erased = ok(api.delete(url, params={"mode": mode}))

    refused(api.get(url), 404)
    refused(api.post(f"{url}/restore"), restoring)
    assert api.found("heron") == []
    assert "heron" not in api.get(f"{url}/history").text
    assert ok(api.get(f"/v1/receipts/{erased['receipt_id']}"))["body"]["mode"] == mode
    assert ok(api.get(f"/v1/receipts/{accepted['receipt_id']}"))["action"] == "memory.write"


def test_updating_the_text_or_one_key_keeps_the_rest_of_the_metadata(api):
    url = f"/v1/memories/{api.accept('Rota', metadata={'team': 'ops', 'rank': 2})['memory_id']}"

    assert ok(api.patch(url, json={"content": "New rota"}))["metadata"] == {"team": "ops", "rank": 2}
    assert ok(api.patch(url, json={"metadata": {"rank": 3}}))["metadata"] == {"team": "ops", "rank": 3}


def test_an_approved_erasure_takes_one_scope_and_ends_with_one_receipt(api, owner):
    ids = [api.accept(f"Order {n} was late", scope="ada")["memory_id"] for n in range(3)]
    other = api.accept("Order 9 was late", scope="bo")["memory_id"]
    ok(api.delete(f"/v1/memories/{ids[0]}"))
    asked = refused(api.post("/v1/erasures", json={"scope": "ada"}), 409, "approval_required")["details"]["approval_id"]
    ok(owner.post(f"/v1/approvals/{asked}/approve"))
    refused(api.post("/v1/erasures", json={"scope": "bo", "approval_id": asked}), 409, "approval_mismatch")

    begun = ok(api.post("/v1/erasures", json={"scope": "ada", "approval_id": asked}), 202)

    ended = eventually(lambda: (now := ok(api.get(f"/v1/erasures/{begun['id']}")))["receipt_id"] and now)
    assert (ended["status"], ended["erased"]) == ("completed", 3)
    assert ok(api.get(f"/v1/receipts/{ended['receipt_id']}"))["body"]["count"] == 3
    assert [row["id"] for row in api.exported()] == [other]
    refused(api.post(f"/v1/memories/{ids[0]}/restore"), 404)


def test_a_search_as_of_an_earlier_time_finds_the_earlier_version(api):
    memory = api.memory(api.add("The desk is in room 1"))
    ok(api.patch(f"/v1/memories/{memory['id']}", json={"content": "The desk is in room 2"}))

    [hit] = api.search("desk", as_of=memory["created_at"])["hits"]

    assert (hit["content"], hit["receipt_id"]) == ("The desk is in room 1", memory["receipt_id"])
