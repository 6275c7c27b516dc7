import pytest

from counterfoil.domain.errors import Unavailable
from counterfoil.domain.identity import Limits
from testkit.client import ok, refused
from tests.support.control import configure, post
from tests.support.faults import failing


def test_usage_is_counted_by_day_and_starts_again_each_month(server, api, owner):
    server.freeze()
    configure(owner, limits={"monthly_actions": 3})
    first = api.accept("salt")["memory_id"]
    ok(post(api, "salt"))
    api.accept("air")
    api.search("salt")
    ok(api.delete(f"/v1/memories/{first}"))
    usage = ok(api.get("/v1/workspace"))["usage"]
    assert (usage["monthly_actions"], usage["stored_memories"], len(usage["days"])) == (3, 1, 30)
    today = {"date": server.now().date().isoformat(), "writes": 2, "updates": 0, "searches": 1, "deletes": 1}
    assert usage["days"][-1] == today
    refused(post(api, "kiln"), 402, "plan_action_limit")
    server.advance(days=31)
    api.accept("kiln")


def test_a_batch_past_the_plan_stores_nothing(api, owner):
    configure(owner, limits={"stored_memories": 1})
    batch = {"memories": [{"content": "salt"}, {"content": "air"}]}
    refused(api.post("/v1/memories/batch", json=batch), 402, "plan_memory_limit")
    assert api.exported() == []


def test_an_owner_can_only_go_below_the_operators_limit(server, owner):
    workspace = server.backend.store.workspaces.get(owner.session["workspace_id"])
    server.backend.table.transact([workspace.update(operator_limits=Limits(stored_memories=5))])
    refused(owner.patch("/v1/workspace", json={"limits": {"stored_memories": 6}}), 400)
    assert configure(owner, limits={"stored_memories": 2})["limits"]["stored_memories"] == 2
    assert configure(owner, limits={"stored_memories": None})["limits"]["stored_memories"] == 5
    configure(owner, limits={"stored_memories": 2, "monthly_actions": 9})
    assert configure(owner, limits=None)["limits"] == {"stored_memories": 5, "monthly_actions": None}


def test_a_meter_that_cannot_be_read_is_a_503(server, api, owner):
    configure(owner, limits={"monthly_actions": 10})

    def reads_meter(keys):
        return isinstance(keys, list) and any(key.partition.startswith("meter#") for key in keys)

    with failing(server.backend.table, "get_many", when=reads_meter):
        responses = [post(api, "salt"), post(api, "salt")]
        assert api.search("salt")["hits"] == []
    for response in responses:
        refused(response, 503, "meter_unavailable")
        assert response.headers["retry-after"].isdigit()
    assert api.exported() == []


def test_a_table_that_is_down_gives_each_route_its_own_code(server, api):
    with failing(server.backend.table, "get_many", error=Unavailable("storage_unavailable", "It is down.")):
        refused(post(api, "salt"), 503, "receipt_unavailable")
        refused(api.post("/v1/memories/search", json={"query": "salt"}), 503, "recall_receipt_unavailable")
        refused(api.get("/v1/webhooks"), 503, "memory_unavailable")


def test_a_change_has_a_receipt_that_holds_no_rule_and_keys_see_no_rules(api, owner):
    changed = configure(owner, write_rules=[{"match": {"q": "quince"}, "action": "deny"}], sensitive_data="keep")
    receipt = owner.get(f"/v1/receipts/{changed['receipt_id']}")
    assert ok(receipt)["body"]["settings"] == {"sensitive_data": "keep"}
    assert "quince" not in receipt.text + api.get("/v1/workspace").text


def test_a_rule_refuses_one_memory_of_a_batch_and_the_others_are_stored(api, owner):
    configure(owner, write_rules=[{"match": {"metadata": {"level": {"gte": 3}}}, "action": "deny"}])
    batch = {"memories": [{"content": f"level {level}", "metadata": {"level": level}} for level in (3, 2)]}
    denied, _ = ok(api.post("/v1/memories/batch", json=batch), 202)["data"]
    assert denied["error"]["code"] == "write_denied"
    assert [row["content"] for row in api.exported()] == ["level 2"]


def test_with_memory_off_its_routes_are_404(api, owner):
    configure(owner, memory_enabled=False)
    refused(post(api, "salt"), 404, "feature_not_enabled")
    refused(api.get("/v1/memories"), 404, "feature_not_enabled")
    configure(owner, memory_enabled=True)
    api.accept("salt")


@pytest.mark.parametrize(
    "change",
    [
        {"pasued": True},
        {"paused": "yes"},
        {"sensitive_data": "hide"},
        {"limits": {"stored_memories": -1}},
        {"write_rules": [{"match": {"nmaespace_id": "x"}, "action": "deny"}]},
        {"write_rules": [{"match": {}, "action": "allow"}]},
    ],
    ids=str,
)
def test_a_wrong_setting_is_named_and_changes_nothing(owner, change):
    before = ok(owner.get("/v1/workspace"))
    assert next(iter(change)) in refused(owner.patch("/v1/workspace", json=change | {"name": "New"}), 400)["message"]
    assert ok(owner.get("/v1/workspace")) == before


@pytest.mark.parametrize("action", ["workspace.update", "namespace.update", "member.update", "key.bind"])
def test_a_change_whose_answer_was_lost_is_replayed_and_has_one_receipt(server, owner, action):
    def holds_a_receipt(writes):
        return any(write.key.partition.startswith("receipt#") for write in writes)

    namespace_id = owner.new_namespace("spare")["id"]
    member_id = ok(owner.post("/v1/members", json={"email": "bo@example.com"}), 201)["id"]
    method, url, body = {
        "workspace.update": ("PATCH", "/v1/workspace", {"retention_days": 7}),
        "namespace.update": ("PATCH", f"/v1/namespaces/{namespace_id}", {"name": "renamed"}),
        "member.update": ("PATCH", f"/v1/members/{member_id}", {"role": "viewer"}),
        "key.bind": ("PUT", f"/v1/keys/{owner.new_key().id}/namespaces", {"namespace_ids": [namespace_id]}),
    }[action]
    request = {"json": body, "headers": {"Idempotency-Key": "k"}}
    with failing(server.backend.table, "transact", when=holds_a_receipt, after_effect=True):
        refused(owner.request(method, url, **request), 503)
    retried = ok(owner.request(method, url, **request))
    [receipt] = owner.every_row("/v1/receipts", action=action)
    assert retried.get("receipt_id", receipt["id"]) == receipt["id"]
    assert ok(owner.request(method, url, **request)) == retried
