"""What a member made ends with them, and never outranks them."""

import pytest

from testkit.client import Client, ok, refused
from testkit.receivers import subscribe
from testkit.servers import PASSWORD
from tests.e2e.api.test_members import accept, invite, join, path_of  # noqa: F401

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture
def admin(join):  # noqa: F811
    return join("admin")


def silenced(owner, webhook):
    return ok(owner.get(f"/v1/webhooks/{webhook['id']}"))["silenced"]


def ask_to_erase(client, scope):
    return refused(client.post("/v1/erasures", json={"scope": scope}), 409)["details"]["approval_id"]


def test_all_that_a_removed_admin_made_is_listed_first_and_then_ends(access, owner, admin, agent, receiver):
    key, kept = admin.new_key(scopes=["workspace.admin"]), owner.new_key()
    minted, agent_key, invitation = key.new_key(), admin.new_key(agent_id=agent["id"]), invite(admin, "admin")
    webhooks = [subscribe(maker, agent, receiver, {"q": "unheard"}) for maker in (admin, minted, admin)]
    ok(admin.post(f"/v1/webhooks/{webhooks[2]['id']}/rebind", json={"key_id": kept.id}))
    others_webhook, others_invitation = subscribe(kept, agent, receiver, {"q": "unheard"}), invite(owner)
    approval_id = ask_to_erase(minted, "customer-1")

    held = ok(owner.get(f"{path_of(admin)}/holdings"))
    assert {kind: {row["id"] for row in held[kind]} for kind in ("keys", "invitations", "webhooks", "approvals")} == {
        "keys": {key.id, minted.id, agent_key.id},
        "invitations": {invitation["id"]},
        "webhooks": {webhook["id"] for webhook in webhooks},
        "approvals": {approval_id},
    }

    ok(owner.delete(path_of(admin)))
    refused(key.post("/v1/keys", json={"name": "again"}), 401)
    refused(minted.get("/v1/memories/export"), 401)
    refused(agent_key.post("/mcp", json=PING), 401)
    refused(accept(access, invitation), 401)
    assert invitation["id"] not in {row["id"] for row in owner.every_row("/v1/members")}
    assert all(silenced(owner, webhook) for webhook in webhooks)
    assert ok(owner.get(f"/v1/approvals/{approval_id}"))["status"] == "withdrawn"
    refused(owner.delete(path_of(admin)), 404)

    ok(kept.get("/v1/memories"))
    ok(accept(access, others_invitation))
    assert silenced(owner, others_webhook) is None


def test_transferred_keys_and_their_webhooks_go_on_and_nothing_else_does(access, owner, admin, agent, receiver):
    key, invitation = admin.new_key(), invite(admin)
    of_key, of_person = (subscribe(maker, agent, receiver, {"q": "unheard"}) for maker in (key, admin))
    ok(key.get("/v1/memories"))
    refused(admin.delete(path_of(admin), params={"keys": "transfer"}), 400)
    refused(owner.delete(path_of(admin), params={"keys": "keep"}), 400)

    ok(owner.delete(path_of(admin), params={"keys": "transfer"}))
    written = key.memory(key.accept("Written after the handover")["memory_id"])
    assert written["provenance"]["user_id"] == owner.session["user_id"]
    assert (silenced(owner, of_key), silenced(owner, of_person)) == (None, "member_removed")
    refused(accept(access, invitation), 401)


@pytest.mark.parametrize("keys", ["revoke", "transfer"])
def test_more_keys_than_fit_one_transaction_each_get_a_receipt(owner, admin, keys):
    made = {admin.new_key().id for _ in range(40)}
    ok(owner.delete(path_of(admin), params={"keys": keys}))
    assert made <= {row["body"]["key_id"] for row in owner.every_row("/v1/receipts", action=f"key.{keys}")}
    assert made & {row["id"] for row in owner.every_row("/v1/keys")} == (made if keys == "transfer" else set())


def test_a_demoted_admin_s_keys_and_invitations_lose_what_the_admin_lost(access, owner, admin):
    key, invitation = admin.new_key(scopes=["workspace.admin", "memory.erase"]), invite(admin)
    ok(owner.patch(path_of(admin), json={"role": "member"}))
    refused(key.get("/v1/memories/export"), 403)
    refused(key.post("/v1/keys", json={"name": "again"}), 403)
    assert ask_to_erase(key, "customer-2")
    key.accept("A member may still write")
    refused(accept(access, invitation), 401)
    assert [row["scopes"] for row in owner.every_row("/v1/keys") if row["id"] == key.id] == [["memory.write"]]

    ok(owner.patch(path_of(admin), json={"role": "viewer"}))
    ok(owner.delete(path_of(admin), params={"keys": "transfer"}))
    refused(key.post("/v1/memories", json={"content": "A viewer may not"}), 403)
    ok(key.get("/v1/memories"))


def test_a_demoted_owner_keeps_only_the_invitations_that_an_admin_could_make(access, owner, join):  # noqa: F811
    other = join("owner")
    as_owner, as_admin = invite(other, "owner"), invite(other, "admin")
    ok(owner.patch(path_of(other), json={"role": "admin"}))
    refused(accept(access, as_owner), 401)
    ok(accept(access, as_admin))
    assert Client.signed_in(access.url, as_admin["email"], PASSWORD).session["role"] == "admin"
