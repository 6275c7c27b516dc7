import uuid

import pytest
import yaml

from testkit.client import Client, ok, refused


def test_health_and_the_description_need_no_key(access):
    nobody = Client(access.url)
    assert ok(nobody.get("/health"))["status"] == "ok"
    assert nobody.head("/health").status_code == 200
    description = nobody.get("/openapi.yaml").text
    assert "/v1/memories" in yaml.safe_load(description)["paths"]
    assert nobody.get("/developers/openapi.yaml").text == description


def test_a_key_goes_in_either_header_and_under_either_prefix(api):
    assert Client(api.url, x_api_key=api.key).get("/api/v1/namespaces").json() == ok(api.get("/v1/namespaces"))


def test_a_wrong_credential_is_refused(api):
    altered = api.key[:-1] + ("a" if api.key[-1] != "a" else "b")
    for key in (None, "nonsense", "ak_short", altered):
        refused(Client(api.url, key).get("/v1/memories"), 401, "unauthorized")
    for key in ("vk_123", "agk_mcp_123"):
        refused(Client(api.url, key).get("/v1/memories"), 403, "credential_not_supported")


def test_a_session_needs_the_password_and_its_csrf_token_and_can_be_ended(access):
    wrong = {"email": access.email, "password": "not the password"}
    refused(Client(access.url).post("/v1/session", json=wrong), 401, "unauthorized")
    person = Client.signed_in(access.url, f" {access.email.upper()}", access.password)
    assert ok(person.get("/v1/session")) == person.session
    assert person.session["role"] == "owner"
    refused(person.post("/v1/keys", json={"name": "x"}, headers={"x-csrf-token": "wrong"}), 403, "csrf")
    cookie = "; ".join(f"{name}={value}" for name, value in person.cookies.items())
    ok(person.delete("/v1/session"))
    refused(Client(access.url, cookie=cookie).get("/v1/session"), 401, "session_expired")


def test_a_key_reaches_only_its_namespaces(api, owner, new_namespace):
    other = owner.new_key(new_namespace()["id"])
    north, accepted = api.add("locker is north"), other.accept("locker is south")
    other.wait(accepted)
    assert api.listed() == api.listed(q="locker") == api.found("locker is south") == [north]
    assert [row["id"] for row in api.exported()] == [north]
    assert [job["memory_id"] for job in api.every_row("/v1/ingest")] == [north]
    assert [row["id"] for row in api.every_row("/v1/namespaces")] == [api.namespace_id]
    refused(api.get(f"/v1/memories/{accepted['memory_id']}"), 404)
    refused(api.delete(f"/v1/memories/{accepted['memory_id']}"), 404)
    refused(api.get(f"/v1/ingest/{accepted['job_id']}"), 404)
    for response in (
        api.post("/v1/memories/search", json={"query": "locker", "namespace_ids": [other.namespace_id]}),
        api.get("/v1/memories", params={"namespace_id": f"{api.namespace_id},{other.namespace_id}"}),
        api.post("/v1/memories", json={"content": "x", "namespace": other.namespace_id}),
        api.get(f"/v1/namespaces/{other.namespace_id}"),
    ):
        refused(response, 403, "namespace_out_of_scope")
    refused(owner.new_key(namespace_ids=[]).get("/v1/memories"), 403, "key_has_no_namespaces")


def test_scopes_narrow_a_key(api, owner):
    reader, writer = (owner.new_key(api.namespace_id, scopes=[scope]) for scope in ("memory.read", "memory.write"))
    assert [writer.add("Soup wants salt")] == reader.found("soup") == writer.listed()
    refused(reader.post("/v1/memories", json={"content": "x"}), 403, "insufficient_scope")
    refused(writer.get("/v1/memories/export"), 403, "insufficient_scope")
    refused(api.post("/v1/keys", json={"name": "x"}), 403, "user_session_required")
    refused(api.post("/v1/namespaces", json={"name": "x"}), 403, "namespace_management_forbidden")


def test_a_scope_keeps_end_users_apart(owner, new_namespace):
    api = owner.new_key(new_namespace(require_scope=True)["id"])
    ada, _ = api.add_all([{"content": f"{name} likes tea", "scope": name} for name in ("ada", "bob")])
    assert api.listed(scope="ada") == api.found("tea", filters={"scope": "ada"}) == [ada]
    assert [row["id"] for row in api.exported(scope="ada")] == [ada]
    assert ok(api.get(f"/v1/memories/{ada}?scope=ada"))["content"] == "ada likes tea"
    refused(api.get(f"/v1/memories/{ada}?scope=bob"), 404)
    refused(api.delete(f"/v1/memories/{ada}?scope=bob"), 404)
    assert [job["memory_id"] for job in api.every_row("/v1/ingest", scope="ada")] == [ada]
    for response in (
        api.get("/v1/ingest"),
        api.get("/v1/memories"),
        api.get("/v1/memories/export"),
        api.get(f"/v1/memories/{ada}"),
        api.post("/v1/memories", json={"content": "x"}),
        api.post("/v1/memories/search", json={"query": "tea"}),
    ):
        refused(response, 400, "scope_required")


def test_namespaces_are_created_and_listed_by_name_with_stats(owner):
    suffix = uuid.uuid4().hex[:8]
    second, first = owner.new_namespace(f"  Ünïcode b {suffix} "), owner.new_namespace(f"a {suffix}")
    assert (second["name"], second["is_default"]) == (f"Ünïcode b {suffix}", False)
    assert ok(owner.get(f"/v1/namespaces/{first['id']}")) == first
    refused(owner.post("/v1/namespaces", json={"name": first["name"]}), 409)
    api = owner.new_key(second["name"], first["id"])
    assert list(api.every_row("/v1/namespaces", limit=1)) == [first, second]
    memory = api.memory(api.accept("x", namespace=second["name"])["memory_id"])
    stats = [(row["memory_count"], row["last_activity_at"]) for row in api.every_row("/v1/namespaces", include="stats")]
    assert stats == [(0, None), (1, memory["updated_at"])]


@pytest.mark.parametrize("name", ["", "  ", "x" * 65, "tab\there"])
def test_a_wrong_namespace_name_is_refused(owner, name):
    assert refused(owner.post("/v1/namespaces", json={"name": name}), 400)["details"]["field"] == "name"
