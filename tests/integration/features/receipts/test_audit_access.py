"""Each edit changes a setting, namespace, member or key in the SQLite file, behind the server's back."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from counterfoil.features.admin.audit import audit_workspaces
from counterfoil.features.admin.workspaces import WorkspaceUpdate, set_status, update_workspace
from counterfoil.features.identity.members import reset_password
from testkit.client import Client, ok
from testkit.servers import PASSWORD
from tests.e2e.api.test_members import accept, invite, path_of
from tests.integration.features.receipts.test_audit import copying, setting

SETTINGS = "sort_key = 'settings'"


def row(kind, name):
    return f"sort_key = '{kind}#' || :{name}"


def deleting(where):
    return f"DELETE FROM items WHERE {where}"


def copied(kind, name, new_id):
    return copying(row(kind, name), sort=f"'{kind}#' || {new_id}", body=f"replace(body, :{name}, {new_id})")


EDITS = [
    ("workspace", "altered", setting(SETTINGS, paused="json('false')")),
    ("workspace", "altered", setting(SETTINGS, retention_days=0)),
    ("workspace", "altered", setting(SETTINGS, sensitive_data="'keep'")),
    ("workspace", "altered", setting(SETTINGS, write_rules="json('[]')")),
    ("workspace", "altered", setting(SETTINGS, write_rules="json('[]')", rules_salt="null")),
    ("workspace", "altered", setting(SETTINGS, **{"write_rules[0].action": "'ask'"})),
    ("workspace", "altered", setting(SETTINGS, **{"operator_limits.monthly_actions": "null"})),
    ("workspace", "altered", setting(SETTINGS, standing="'active'")),
    ("workspace", "altered", setting(SETTINGS, default_namespace_id=":hr")),
    ("workspace", "dropped", deleting(SETTINGS)),
    ("hr", "dropped", deleting(row("namespace", "hr"))),
    ("default", "dropped", deleting(row("namespace", "default"))),
    ("hr", "altered", setting(row("namespace", "hr"), require_scope="json('false')")),
    ("default", "altered", setting(row("namespace", "default"), sensitive_data="'keep'")),
    ("new", "added", copied("namespace", "hr", ":new")),
    ("viewer", "altered", setting(row("member", "viewer"), role="'owner'")),
    ("viewer", "altered", setting(row("member", "viewer"), password_hash="'another'")),
    ("owner", "altered", setting(row("member", "owner"), password_hash="'another'")),
    ("viewer", "dropped", deleting(row("member", "viewer"))),
    ("new", "added", copied("member", "owner", ":new")),
    ("removed", "resurrected", copied("member", "viewer", ":removed")),
    ("revoked", "resurrected", setting(row("key", "revoked"), revoked_at="null")),
    ("reader", "altered", setting(row("key", "reader"), scopes="json('[]')")),
    ("reader", "altered", setting(row("key", "reader"), **{"namespace_ids[#]": ":default"})),
    ("reader", "altered", setting(row("key", "reader"), created_by=":viewer")),
    ("reader", "altered", setting(row("key", "reader"), token_hash="hex(zeroblob(32))")),
    ("reader", "altered", f"UPDATE items SET body = 'x' WHERE {row('key', 'reader')}"),
    ("reader", "dropped", deleting(row("key", "reader"))),
    ("new", "added", copied("key", "reader", ":new")),
]


def findings(server):
    [report] = audit_workspaces(server.backend, server.backend.store.workspaces.ids(), None)
    return {(each["id"], each["problem"]) for each in report.findings}


def joined(access, owner, role):
    ok(accept(access, invitation := invite(owner, role)))
    return Client.signed_in(access.url, invitation["email"], PASSWORD)


@pytest.fixture
def site(server, access, owner):
    hr = owner.new_namespace("hr", require_scope=True, sensitive_data={"email": "keep"})["id"]
    viewer, removed = joined(access, owner, "admin"), joined(access, owner, "admin")
    reader, revoked = removed.new_key(scopes=["memory.read"]), owner.new_key()
    ok(owner.put(f"/v1/keys/{reader.id}/namespaces", json={"namespace_ids": [hr]}))
    ok(owner.delete(f"/v1/keys/{revoked.id}"))
    ok(owner.delete(path_of(removed), params={"keys": "transfer"}))
    ok(owner.patch(path_of(viewer), json={"role": "viewer"}))
    reset_password(server.backend, owner.session["workspace_id"], viewer.session["email"])
    for move_to in ({}, {"move_to": hr}):
        ok(owner.delete(f"/v1/namespaces/{owner.new_namespace('brief')['id']}", params=move_to))
    rules = [{"match": {"q": "pässport"}, "action": "deny"}]
    ok(owner.patch("/v1/workspace", json={"write_rules": rules, "paused": True, "limits": {"stored_memories": 5}}))
    workspace = ok(owner.patch("/v1/workspace", json={"name": "Renamed", "retention_days": 7}))
    update_workspace(server.backend, workspace["id"], WorkspaceUpdate(limits={"monthly_actions": 900}))
    set_status(server.backend, workspace["id"], "suspended")
    server.drain("seal")
    people = {"owner": owner, "viewer": viewer, "removed": removed}
    return SimpleNamespace(
        **{name: person.session["user_id"] for name, person in people.items()},
        workspace=workspace["id"],
        default=workspace["default_namespace_id"],
        hr=hr,
        reader=reader.id,
        revoked=revoked.id,
        new="new",
    )


def test_each_edit_is_named(server, site):
    names, file = vars(site), server.backend.folder / "table.sqlite"
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as honest:
        live.backup(honest)
        for name, problem, statement in EDITS:
            assert findings(server) == set()
            with live:
                assert live.execute(statement, names).rowcount == 1, statement
            assert (names[name], problem) in findings(server), statement
            honest.backup(live)


def test_an_earlier_checkpoint_put_back_is_named(server, api):
    server.drain("seal")
    with closing(sqlite3.connect(server.backend.folder / "table.sqlite")) as live:
        earlier = live.execute("SELECT body FROM items WHERE sort_key = 'checkpoint'").fetchone()
        api.search("anything")
        server.drain("seal")
        with live:
            live.execute("UPDATE items SET body = ? WHERE sort_key = 'checkpoint'", earlier)
    assert findings(server) == {("latest", "rolled_back")}


def test_changes_under_way_raise_no_alarm(server, owner):
    def change():
        for number in range(25):
            namespace = owner.new_namespace(f"n{number}")
            ok(owner.delete(f"/v1/keys/{owner.new_key(namespace['id']).id}"))
            ok(owner.delete(f"/v1/namespaces/{namespace['id']}"))
            ok(owner.delete(f"/v1/members/{invite(owner)['id']}"))
            ok(owner.patch("/v1/workspace", json={"retention_days": number}))
            server.drain("seal")

    with ThreadPoolExecutor() as pool:
        changing = pool.submit(change)
        while not changing.done():
            assert findings(server) == set()
        changing.result()
