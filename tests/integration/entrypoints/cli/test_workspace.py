"""Signing in, and the commands about keys, namespaces, approvals and webhooks."""

import json
from pathlib import Path

from counterfoil.features.admin.workspaces import WorkspaceIn, create_workspace
from testkit.client import Client, ok, refused
from testkit.receivers import Receiver


def test_login_opens_what_a_key_may_not_do_and_logout_ends_the_session(cli, access):
    assert "counterfoil login" in cli.fails(4, "keys", "list")
    assert "COUNTERFOIL_PASSWORD" in cli.fails(2, "login", access.email)
    cli.set(password="not the password")
    cli.fails(4, "login", access.email)

    cli.login()
    (file,) = Path("home").rglob("*.json")
    saved = file.read_text()
    assert file.stat().st_mode & 0o077 == 0
    assert access.password not in saved
    assert len(cli.json("keys", "list")["data"]) == 1

    cli("logout")
    assert not file.exists()
    refused(Client(access.url, cookie=json.loads(saved)["cookie"]).get("/v1/session"), 401)


def test_a_login_is_sent_only_to_its_own_url_and_says_when_it_has_ended(cli, server, access):
    cli.login()
    cli.set(api_key="", url=f"{access.url}/api")
    assert "COUNTERFOIL_API_KEY" in cli.fails(4, "list")
    cli.set(url=access.url)
    cli("list")
    server.advance(days=8)
    assert "counterfoil login" in cli.fails(4, "list")


def test_the_first_owner_signs_in_by_the_printed_link_and_sets_a_password(cli, server):
    founded = create_workspace(server.backend, WorkspaceIn(name="First", owner_email="a@example.com"), with_link=True)
    assert "counterfoil password" in cli("login", f"{server.url}/console/#link={founded.link_token}").err
    cli.set(password="a brand new password")
    cli("password")
    assert cli.json("login", "a@example.com")["workspace_id"] == founded.workspace_id


def test_an_invitation_is_accepted(cli, owner):
    invited = ok(owner.post("/v1/members", json={"email": "b@example.com", "role": "viewer"}), 201)
    link = next(value for value in invited.values() if "#invite=" in str(value))
    cli.set(password="a brand new password")
    assert cli.json("login", link)["role"] == "viewer"


def test_namespaces_and_keys_are_managed(cli, server, access):
    cli.login()
    cli("namespaces", "create", "drafts")
    cli("namespaces", "rename", "drafts", "support/eu")
    created = cli.json("keys", "create", "bot", "-n", "support/eu", "--allow", "memory.write")
    cli.set(api_key=created["key"])
    memory_id = cli("add", "The pump was serviced").out.strip()
    counts = {row["name"]: row["memory_count"] for row in cli.json("namespaces", "list")["data"]}
    assert counts == {"default": 0, "support/eu": 1}

    cli("keys", "bind", created["id"], "default")
    cli.fails(3, "get", memory_id)
    cli("namespaces", "delete", "support/eu", code=1)
    cli("namespaces", "delete", "support/eu", "--move-to", "default")
    server.drain()
    cli("get", memory_id)

    cli("keys", "revoke", created["id"])
    cli.fails(4, "list")
    assert created["id"] in cli("keys", "list", "--revoked").out


def test_a_write_waits_for_approval_and_goes_through_when_run_again(cli, api, owner):
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": "salary"}, "action": "ask"}]}))
    text = "The salary review. " + "More. " * 100 + "The end."
    line = cli.fails(6, "add", text)
    cli.fails(6, "add", "Another salary")
    other, asked = cli.json("approvals", "list")["data"]
    assert f"counterfoil approvals approve {asked['id']}" in line
    assert "counterfoil login" in cli.fails(4, "approvals", "approve", asked["id"])

    cli.login()
    assert text in cli("approvals", "get", asked["id"]).out
    cli("approvals", "approve", asked["id"])
    cli("approvals", "deny", other["id"])
    assert [cli("add", text).out.strip()] == api.listed()
    assert [row["status"] for row in cli.json("approvals", "list", "--all")["data"]] == ["denied", "used"]


def test_a_webhook_is_made_watched_replayed_and_deleted(cli, server):
    server.backend.settings.webhook_retry_seconds = []
    assert "--agent" in cli.fails(1, "webhooks", "list")
    cli.login()
    agent = cli.json("agents", "create", "notifier")
    with Receiver(lambda call: 500) as receiver:
        webhook = cli.json("webhooks", "create", receiver.url, "--agent", agent["token"], "--words", "pump")
        assert webhook["id"] in cli("webhooks", "list").out
        cli("add", "The pump was serviced")
        server.drain()
        dead, *_, error = cli("webhooks", "deliveries", webhook["id"], "--status", "dead").out.split("\t")
        assert "500" in error

        receiver.answer = lambda call: 200
        secret = cli("webhooks", "rotate", webhook["id"]).out.strip()
        cli("webhooks", "rebind", webhook["id"], cli.json("keys", "create", "hooks")["id"])
        cli("webhooks", "replay", webhook["id"], dead)
        server.drain()
    assert receiver.taken[0].verified(secret)["data"]["excerpt"] == "The pump was serviced"
    cli("webhooks", "delete", webhook["id"])
    cli("agents", "delete", agent["id"])
    assert cli.json("webhooks", "list") == cli.json("agents", "list") == {"data": []}
