"""Who was given a memory, or any of a scope's."""

from testkit.client import ok
from testkit.servers import new_word


def reads(api, action="memory.recall", **params):
    return [row["id"] for row in api.every_row("/v1/receipts", action=action, **params)]


def newest_read(api):
    return ok(api.get("/v1/receipts", params={"action": "memory.recall", "limit": 1}))["data"][0]["id"]


def test_every_way_to_read_is_listed_by_scope_and_by_memory(api):
    ada, bob = new_word(), new_word()
    memory_id = api.add("Ada is allergic to walnuts", scope=ada)
    api.add("Bob rides a tandem", scope=bob)
    recall = {"name": "recall", "arguments": {"query": "walnuts", "scope": ada}}
    ways = [
        lambda: api.search("walnuts", filters={"scope": ada}),
        lambda: api.search("walnuts"),
        lambda: api.recalled("walnuts", scope=ada),
        lambda: ok(api.post("/v1/recall/context", json={"query": "allergic to walnuts", "scope": ada})),
        lambda: ok(api.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": recall})),
    ]
    searches = [way() and newest_read(api) for way in ways]
    export = ok(api.get("/v1/memories/export", params={"scope": ada}))["receipt_id"]
    api.search("tandem", filters={"scope": bob})
    ok(api.get("/v1/memories/export", params={"scope": bob}))

    assert len(set(searches)) == len(ways)
    for about in ({"scope": ada}, {"memory_id": memory_id}, {"scope": ada, "limit": 2}):
        assert reads(api, **about) == [export, *reversed(searches)]
        assert reads(api, "memory.export", **about) == [export]
    assert [row["id"] for row in api.every_row("/v1/receipts", scope=ada)][:-1] == [export, *reversed(searches)]
    assert reads(api, scope=new_word()) == reads(api, memory_id=new_word()) == []

    ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))
    assert reads(api, memory_id=memory_id) == [export, *reversed(searches)]


def test_a_read_stays_with_the_scope_that_the_memory_had_then(api):
    before, after = new_word(), new_word()
    memory_id = api.add("The boiler is serviced in May", scope=before)
    search = api.search("boiler", filters={"scope": before})["receipt_id"]
    export = ok(api.get("/v1/memories/export", params={"scope": before}))["receipt_id"]
    ok(api.patch(f"/v1/memories/{memory_id}", json={"scope": after}))
    later = api.search("boiler", filters={"scope": after})["receipt_id"]
    assert reads(api, scope=before) == [export, search]
    assert reads(api, scope=after) == [later, export, search]


def test_a_key_that_must_name_a_scope_learns_no_id_from_another(owner, new_namespace):
    namespace_id, ada = new_namespace(require_scope=True)["id"], new_word()
    api = owner.new_key(namespace_id)
    memory_id, other_id = (api.add("Likes walnuts", scope=scope) for scope in (ada, new_word()))
    own = ok(api.get("/v1/memories/export", params={"scope": ada}))["receipt_id"]
    mixed = ok(owner.get("/v1/memories/export", params={"namespace_id": namespace_id}))["receipt_id"]

    assert other_id not in api.get("/v1/receipts", params={"scope": ada}).text
    assert reads(api, scope=ada) == reads(api, scope=ada, memory_id=memory_id) == [own]
    assert reads(api, scope=ada, memory_id=other_id) == []
    assert reads(owner, scope=ada) == [mixed, own]
