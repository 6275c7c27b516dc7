import pytest

from tests.support.client import ok, refused


def test_an_update_is_found_on_return_and_each_version_has_its_receipt(api):
    memory_id = api.accept("The kiln is fired on Mondays", metadata={"room": 1, "by": "Ada"})["memory_id"]
    url = f"/v1/memories/{memory_id}"

    updated = ok(
        api.patch(url, json={"content": "The kiln is fired on Fridays", "metadata": {"room": 2}, "version": 1})
    )

    assert (updated["version"], updated["metadata"]) == (2, {"room": 2, "by": "Ada"})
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
    assert ok(api.post(f"/v1/memories/{memory_id}/restore"))["lifecycle"] == "active"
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
