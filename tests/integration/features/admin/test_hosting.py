import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from counterfoil.adapters.local.folder_lock import lock_folder
from counterfoil.adapters.local.table import SqliteTable
from counterfoil.domain.errors import CounterfoilError
from counterfoil.domain.filters import Filter
from counterfoil.entrypoints.cli.main import app
from counterfoil.features.admin import workspaces
from testkit.client import Client, ok, refused
from testkit.servers import PASSWORD
from tests.support.faults import failing


@pytest.fixture
def operator(server):
    def run(*arguments, as_json=True):
        options = ["--data", str(server.backend.folder), *(["--json"] if as_json else [])]
        output = CliRunner().invoke(app, ["workspace", *arguments, *options], catch_exceptions=False).output
        return json.loads(output) if as_json else output

    return run


@pytest.fixture
def workspace_id(owner):
    return owner.session["workspace_id"]


def accept(server, answer, password):
    token = answer["invite_link"].partition("/console/#invite=")[2]
    return Client(server.url).post("/v1/session", json={"invite_token": token, "password": password})


def test_an_invited_owner_chooses_the_password(server, operator):
    created = operator("create", "--name", "Acme", "--owner-email", "Ada@example.com", "--invite", "--url", server.url)
    assert created["invite_link"].startswith(f"{server.url}/console/")
    assert ok(accept(server, created, PASSWORD))["role"] == "owner"
    refused(accept(server, created, PASSWORD), 401)
    assert [(row["name"], row["owners"]) for row in operator("list")] == [("Acme", ["ada@example.com"])]
    assert created["workspace_id"] in operator("list", as_json=False)


def test_a_reset_ends_the_old_password_and_sessions(server, access, owner, operator):
    reset = operator("reset-password")
    refused(owner.get("/v1/session"), 401, "session_expired")
    refused(owner.post("/v1/session", json={"email": access.email, "password": PASSWORD}), 401)
    ok(accept(server, reset, "a new password"))
    Client.signed_in(server.url, access.email, "a new password")


def test_the_operator_s_plan_holds_until_it_is_lifted(api, operator, workspace_id):
    operator("update", workspace_id, "--stored-memories", "1", "--searches-per-minute", "900")
    api.accept("the first")
    refused(api.post("/v1/memories", json={"content": "the second"}), 402)
    assert operator("update", "Test", "--stored-memories", "unlimited")["rate_limits"]["searches"] == 900
    api.accept("the second")
    used = operator("usage", workspace_id)
    assert (used["stored_memories"], used["monthly_actions"]) == (2, 2)
    assert operator("usage") == [used]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["update", "Test"], "something to change"),
        (["update", "Test", "--monthly-actions", "many"], "whole number"),
        (["update", "Test", "--writes-per-minute", "0"], "writes"),
        (["suspend", "Nobody"], "no workspace 'Nobody'"),
        (["delete", "Test"], "--yes"),
        (["reset-password", "--email", "nobody@example.com"], "no member"),
    ],
)
def test_a_mistake_is_named(access, operator, arguments, cause):
    with pytest.raises(CounterfoilError, match=cause):
        operator(*arguments)


def test_a_suspension_stops_one_workspace_until_it_ends(server, access, api, owner, operator, workspace_id):
    other = server.new_workspace().client()
    with pytest.raises(CounterfoilError, match="any of 2"):
        operator("suspend", "Test")
    operator("suspend", workspace_id)
    sign_in = Client(server.url).post("/v1/session", json={"email": access.email, "password": PASSWORD})
    for response in (api.get("/v1/memories"), owner.get("/v1/memories"), sign_in):
        refused(response, 403, "workspace_suspended")
    ok(other.get("/v1/memories"))
    operator("resume", workspace_id)
    ok(api.get("/v1/memories"))


def test_a_delete_can_be_run_again_and_leaves_nothing_behind(server, api, owner, operator, workspace_id):
    other, backend = server.new_workspace().client(), server.backend
    kept = other.accept("a neighbour's memory")["memory_id"]
    everything = Filter(workspace_id, frozenset(row["id"] for row in owner.every_row("/v1/namespaces")))
    api.accept("zebrafinch " * 2000)
    erased = api.accept("zebrafinch, erased and not yet purged")["memory_id"]
    server.drain()
    ok(api.post(f"/v1/memories/{erased}/forget", json={"mode": "hard_delete"}))
    api.accept("zebrafinch, not yet indexed", {"idempotency-key": "once"})
    assert backend.listing.count(everything, None) == 2

    commits = iter(range(1000))
    with failing(SqliteTable, "transact", when=lambda *_: next(commits) == 1), pytest.raises(CounterfoilError):
        operator("delete", workspace_id, "--yes")
    refused(api.get("/v1/memories"), 403, "workspace_suspended")
    with pytest.raises(CounterfoilError, match="partly deleted"):
        operator("resume", workspace_id)

    assert operator("delete", workspace_id, "--yes")["memories"] == 2
    refused(api.get("/v1/memories"), 401)
    server.drain()
    assert [item.key for item in backend.table.scan([""]) if workspace_id in repr(item)] == []
    assert backend.listing.count(everything, None) == 0
    assert [file for file in backend.folder.rglob("*") if file.is_file() and b"zebrafinch" in file.read_bytes()] == []
    assert other.found("neighbour") == [kept]


def test_a_delete_waits_for_a_write_that_was_under_way(server, api, operator, workspace_id, monkeypatch):
    table, held = server.backend.table, []
    with monkeypatch.context() as slow:
        slow.setattr(table, "transact", held.append)
        api.accept("zebrafinch, which commits late")

    def commit_late(seconds):
        if seconds:
            table.transact(max(held, key=len))

    monkeypatch.setattr(workspaces, "time", SimpleNamespace(sleep=commit_late))
    with lock_folder(server.backend.folder):
        assert "Memories: 1" in operator("delete", workspace_id, "--yes", as_json=False)
    assert [item.key for item in table.scan([""]) if "zebrafinch" in repr(item)] == []
