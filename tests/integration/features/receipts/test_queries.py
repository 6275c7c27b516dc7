"""A match far back in the list is found, or the caller is told to go on."""

import pytest

from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import new_receipt
from counterfoil.features.receipts import queries
from counterfoil.storage.pagination import MAX_EXAMINED
from testkit.client import ok, refused

QUESTION = {"action": "memory.recall", "scope": "ada"}


@pytest.fixture
def buried(server, api):
    api.remember("Ada is allergic to walnuts", scope="ada")
    receipt_id = api.search("walnuts")["receipt_id"]
    body, store = ok(api.get(f"/v1/receipts/{receipt_id}"))["body"], server.backend.store
    later = (
        new_receipt("memory.recall", body["workspace_id"], Provenance(), server.now(), body["namespace_ids"], hits=[])
        for _ in range(MAX_EXAMINED + 100)
    )
    store.commit_each(map(store.receipts.create, later))
    return receipt_id


def test_the_first_page_holds_a_match_behind_thousands_of_others(api, buried, monkeypatch):
    monkeypatch.setattr(queries, "SEARCH_SECONDS", 3600)
    page = ok(api.get("/v1/receipts", params=QUESTION))
    assert ([row["id"] for row in page["data"]], page["next_cursor"]) == ([buried], None)


def test_running_out_of_time_is_not_an_empty_list(api, buried, monkeypatch):
    monkeypatch.setattr(queries, "SEARCH_SECONDS", 0)
    cursor = refused(api.get("/v1/receipts", params=QUESTION), 409, "search_incomplete")["details"]["next_cursor"]
    assert [row["id"] for row in api.every_row("/v1/receipts", **QUESTION, cursor=cursor)] == [buried]
