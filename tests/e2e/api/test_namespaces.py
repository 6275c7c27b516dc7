import uuid

from testkit.client import ok, refused


def path_of(namespace):
    return f"/v1/namespaces/{namespace['id']}"


def test_a_rename_frees_the_old_name_and_cannot_take_another(owner, new_namespace):
    namespace, other, name = new_namespace(), new_namespace(), uuid.uuid4().hex
    assert ok(owner.patch(path_of(namespace), json={"name": f" {name} "}))["name"] == name
    refused(owner.patch(path_of(other), json={"name": name}), 409, "namespace_name_taken")
    refused(owner.patch(path_of(other), json={}), 400)
    assert ok(owner.patch(path_of(other), json={"name": namespace["name"]}))["id"] == other["id"]


def test_a_namespace_s_settings_hold_from_the_next_request(owner, api):
    path = f"/v1/namespaces/{api.namespace_id}"
    ok(owner.patch(path, json={"require_scope": True, "sensitive_data": {"email": "keep"}}))
    refused(api.get("/v1/memories"), 400, "scope_required")
    kept = api.accept("write to ada@example.com", scope="ada")
    assert owner.memory(kept["memory_id"])["content"] == "write to ada@example.com"
    changed = ok(owner.patch(path, json={"sensitive_data": None}))
    assert (changed["sensitive_data"], changed["require_scope"]) == (None, True)


def test_a_key_s_namespaces_are_replaced_whole(owner, api, new_namespace):
    path, other = f"/v1/keys/{api.id}/namespaces", new_namespace()
    bound = ok(owner.put(path, json={"namespace_ids": [other["name"]]}))
    assert (bound["key_id"], bound["data"]) == (api.id, [other])
    refused(api.get(f"/v1/namespaces/{api.namespace_id}"), 403, "namespace_out_of_scope")
    refused(owner.put(path, json={"namespace_ids": ["no such name"]}), 404, "namespace_not_found")
    assert ok(owner.get(path))["data"] == [other]
    ok(owner.put(path, json={"namespace_ids": []}))
    refused(api.get("/v1/memories"), 403, "key_has_no_namespaces")


def test_an_admin_key_sets_up_a_customer_and_reaches_nobody_else(owner, api, new_namespace):
    automation = owner.new_key(new_namespace()["id"], scopes=["workspace.admin"])
    made = automation.new_namespace(uuid.uuid4().hex)
    automation.new_key(made["id"]).accept("the customer's first memory")
    ok(automation.patch(path_of(made), json={"require_scope": True}))
    refused(automation.patch(path_of(made), json={"sensitive_data": "keep"}), 403, "user_session_required")
    refused(automation.patch(f"/v1/namespaces/{api.namespace_id}", json={"name": "x"}), 403, "namespace_out_of_scope")
    widened = automation.put(f"/v1/keys/{automation.id}/namespaces", json={"namespace_ids": [made["id"]]})
    refused(widened, 403, "namespace_out_of_scope")


def test_only_an_empty_namespace_goes_without_a_move(owner, api, new_namespace):
    path, name = f"/v1/namespaces/{api.namespace_id}", ok(api.get("/v1/namespaces"))["data"][0]["name"]
    default = next(each for each in owner.every_row("/v1/namespaces") if each["is_default"])
    refused(owner.delete(path_of(default)), 409, "cannot_delete_default_namespace")
    memory_id = api.accept("the only memory")["memory_id"]
    refused(owner.delete(path), 409, "namespace_not_empty")
    refused(owner.delete(path, params={"move_to": name}), 400)
    refused(owner.delete(path, params={"move_to": "no such name"}), 404, "namespace_not_found")
    ok(api.delete(f"/v1/memories/{memory_id}"))
    assert refused(owner.delete(path), 409, "namespace_holds_retired")["details"] == {"retired": 1, "exact": True}
    assert ok(api.get(f"/v1/memories/{memory_id}/history"))["data"]
    assert ok(owner.delete(path, params={"erase_retired": True}))["deleted"]
    refused(owner.get(path), 404, "namespace_not_found")
    refused(api.get("/v1/memories"), 403, "key_has_no_namespaces")
    assert owner.new_namespace(name)["id"] != api.namespace_id


def test_a_move_takes_memories_and_their_jobs_to_the_other_namespace(owner, api, new_namespace):
    target, path = new_namespace(), f"/v1/namespaces/{api.namespace_id}"
    heir = owner.new_key(target["id"])
    accepted = [api.accept("quince jam recipe"), api.accept("plum cake recipe")]
    api.wait(*accepted)
    answer = ok(owner.request("DELETE", path, json={"move_to": target["name"]}))
    assert (answer["deleted"], answer["moved"]) == (True, 2)
    assert heir.listed() == [each["memory_id"] for each in reversed(accepted)]
    assert heir.found("quince")[0] == accepted[0]["memory_id"]
    assert heir.job(accepted[0])["namespace_id"] == target["id"]
    assert ok(heir.post("/v1/memories", json={"content": "plum cake recipe"}))["duplicate"]
    refused(owner.get(path), 404, "namespace_not_found")
