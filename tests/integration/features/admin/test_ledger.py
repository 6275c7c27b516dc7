"""A restore repeats the erasures and revocations that were made after its backup."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from counterfoil.adapters.local.backend import LocalBackend, LocalSettings
from counterfoil.adapters.local.backups import back_up, restore
from counterfoil.features.admin.move import close_for_move
from counterfoil.features.admin.workspaces import delete_workspace
from infra.restoring import Replayer
from testkit.client import ok, refused
from testkit.receivers import new_agent, subscribe
from testkit.servers import ServerProcess, counterfoil, new_word
from tests.support.audits import assert_audit_passes
from tests.support.cast import join
from tests.support.erasures import WAYS, erase, planted_chat


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


@pytest.fixture
def restored(tmp_path):
    return tmp_path / "elsewhere" / "restored"


def every_byte(*folders):
    return b"".join(path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file())


def hard_delete(api, memory_id):
    ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))


def test_the_commands_repeat_them_after_the_data_folder_is_lost(tmp_path, file):
    with ServerProcess(tmp_path) as server:
        access, doomed, word = server.new_workspace(), server.new_workspace(), new_word()
        api, owner = access.client(), access.owner()
        revoked, erased, kept = owner.new_key(), api.add(f"The code is {word}"), api.add("The kiln is hot")
        assert counterfoil("backup", file, "--data", server.data).returncode == 0
        hard_delete(api, erased)
        ok(owner.delete(f"/v1/keys/{revoked.id}"))
        doomed_id = doomed.owner().session["workspace_id"]
        server.kill()
        assert counterfoil("workspace", "delete", doomed_id, "--yes", "--data", server.data).returncode == 0
        shutil.rmtree(server.data)

        outcome = json.loads(counterfoil("restore", file, "--data", server.data, "--json").stdout)

        assert outcome["repeated"] == {"memories_erased": 1, "keys_revoked": 1, "workspaces_deleted": 1}
        assert outcome["warnings"] == []
        assert word.encode() not in every_byte(server.data, tmp_path / "data.ledger")
        server.start()
        assert api.listed() == [kept]
        refused(revoked.get("/v1/memories"), 401)
        refused(doomed.client().get("/v1/memories"), 401)

    (tmp_path / "data.ledger").rename(tmp_path / "saved")
    assert "may be back" in counterfoil("restore", file, "--data", tmp_path / "without").stdout
    assert counterfoil("restore", file, "--data", tmp_path / "with", "--ledger", tmp_path / "typo").returncode == 2
    named = counterfoil("restore", file, "--data", tmp_path / "with", "--ledger", tmp_path / "saved").stdout
    assert "keys revoked: 1" in named
    assert "may be back" not in named


@pytest.mark.parametrize("way", WAYS)
def test_no_byte_comes_back_of_what_was_erased_in_any_way(server, owner, serve, file, restored, way):
    api = owner.new_key()
    with planted_chat(api, owner, lambda check: server.drain()) as planted:
        back_up(server.backend, file)
        erase(way, api, owner, planted)
        server.drain("retention")  # A scope's erasure has only been acknowledged.

    assert restore(file, restored).warnings == []

    ledger = every_byte(server.backend.ledger.open().parent)
    assert planted.found_in(every_byte(restored) + ledger) == set()
    assert planted.scope.encode() not in ledger
    there = serve(restored)
    there.drain("erasure", "purge", "ingest", "seal")
    assert_audit_passes(there)


def test_a_deleted_namespace_and_the_past_of_moved_memories_stay_erased(server, api, owner, serve, file, restored):
    word, old = new_word(), owner.new_key(owner.new_namespace("old")["id"])
    in_old = old.accept(word)["memory_id"]
    urls = [f"/v1/memories/{api.accept(f'{word} {n}', scope='ada')['memory_id']}" for n in range(2)]
    ok(api.patch(urls[0], json={"scope": "bo", "content": "Moved before"}))
    back_up(server.backend, file)
    ok(api.patch(urls[1], json={"scope": "bo", "content": "Moved after"}))
    ok(owner.new_key(scopes=["memory.erase"]).post("/v1/erasures", json={"scope": "ada"}), 202)
    server.drain()
    ok(old.delete(f"/v1/memories/{in_old}"))
    ok(owner.delete(f"/v1/namespaces/{old.namespace_id}", params={"erase_retired": True}))

    assert restore(file, restored).report.repeated["namespaces_deleted"] == 1

    assert word.encode() not in every_byte(restored)
    assert b"Moved before" in every_byte(restored)
    there = serve(restored)
    there.drain()
    assert_audit_passes(there)


def test_access_that_was_taken_away_stays_away(server, access, owner, receiver, serve, clients_at, file, restored):
    other = owner.new_namespace("other")["id"]
    narrowed, agent = owner.new_key(other), new_agent(owner)
    removed, lowered = (join(owner, "admin") for _ in range(2))
    webhook = subscribe(narrowed, new_agent(owner), receiver, {"namespace_id": other})
    back_up(server.backend, file)
    ok(owner.delete(f"/v1/webhooks/{webhook['id']}"))
    ok(owner.put(f"/v1/keys/{narrowed.id}/namespaces", json={"namespace_ids": []}))
    ok(owner.delete(f"/v1/agents/{agent['id']}"))
    ok(owner.delete(f"/v1/members/{removed.session['user_id']}"))
    ok(owner.patch(f"/v1/members/{lowered.session['user_id']}", json={"role": "viewer"}))

    assert restore(file, restored).warnings == []

    there = serve(restored)
    owner_there = clients_at(there)[1]
    for path in ("/v1/members", "/v1/agents", "/v1/webhooks", f"/v1/keys/{narrowed.id}/namespaces"):
        assert ok(owner_there.get(path)) == ok(owner.get(path))
    there.drain()
    assert_audit_passes(there)


def test_a_password_that_was_changed_does_not_work_again(server, access, owner, serve, file, restored):
    back_up(server.backend, file)
    ok(owner.put("/v1/session/password", json={"current_password": access.password, "password": "a newer password"}))

    [warning] = restore(file, restored).warnings

    assert access.email in warning
    there = replace(access, url=serve(restored).url).client()
    refused(there.post("/v1/session", json={"email": access.email, "password": access.password}), 401)


def test_what_is_erased_after_one_restore_stays_erased_in_the_next(server, api, serve, clients_at, file, restored):
    memory_id = api.accept(word := new_word())["memory_id"]
    back_up(server.backend, file)
    restore(file, restored)
    hard_delete(clients_at(serve(restored))[0], memory_id)

    assert restore(file, again := restored.with_name("again")).warnings == []
    assert word.encode() not in every_byte(again)


def test_an_erasure_that_was_undone_on_purpose_is_not_repeated_on_later_backups(server, api, file, restored):
    memory_id = api.accept(word := new_word())["memory_id"]
    back_up(server.backend, file)
    hard_delete(api, memory_id)
    assert "may be back" in restore(file, restored, use_ledger=False).warnings[0]

    with closing(LocalBackend(restored, LocalSettings(ledger=server.backend.ledger.open().parent))) as backend:
        back_up(backend, later := file.with_name("later.zip"))

    assert restore(later, again := restored.with_name("again")).warnings == []
    assert word.encode() in every_byte(again)


@pytest.mark.parametrize("damage", ["lost", "torn"])
def test_a_ledger_that_may_lack_entries_is_used_with_a_warning(server, api, file, restored, damage):
    first, second = (api.accept(f"Note {n}")["memory_id"] for n in range(2))
    back_up(server.backend, file)
    hard_delete(api, first)
    path = server.backend.ledger.open()
    path.unlink() if damage == "lost" else path.write_bytes(path.read_bytes() + b'\n{"id":"cut sh')
    hard_delete(api, second)

    outcome = restore(file, restored)

    assert outcome.report.repeated == {"memories_erased": 2}
    assert "may be back" in outcome.warnings[0]


def test_an_erasure_that_the_ledger_cannot_record_is_refused(start_server, tmp_path):
    (tmp_path / "a file").touch()
    api = start_server(ledger=tmp_path / "a file" / "ledger").new_workspace().client()
    url = f"/v1/memories/{api.accept('A note')['memory_id']}"
    assert "COUNTERFOIL_LEDGER" in refused(api.delete(url, params={"mode": "hard_delete"}), 503)["message"]
    ok(api.get(url))


def test_a_workspace_that_moved_away_is_restored_with_a_warning(server, owner, file, restored):
    back_up(server.backend, file)
    close_for_move(server.backend, owner.session["workspace_id"], b"another key")
    delete_workspace(server.backend, owner.session["workspace_id"])

    outcome = restore(file, restored)

    assert not outcome.report.repeated
    assert "moved away" in outcome.warnings[0]


def test_a_restored_table_takes_them_from_the_old_table(server, api, owner, serve, clients_at, file, restored):
    doomed = server.new_workspace().owner().session["workspace_id"]
    early, late, kept = (api.accept(f"Note {n}")["memory_id"] for n in range(3))
    api.accept("In a scope", scope="ada")
    back_up(server.backend, file)
    restore(file, restored, use_ledger=False)
    there = serve(restored)
    replayer = Replayer(server.backend, there.backend)
    hard_delete(api, early)
    ok(owner.new_key(scopes=["memory.erase"]).post("/v1/erasures", json={"scope": "ada"}), 202)
    delete_workspace(server.backend, doomed)

    report = replayer.run()
    hard_delete(api, late)

    assert report.repeated == {"memories_erased": 2, "scopes_erased": 1}
    assert doomed in report.warnings[0]
    assert there.backend.store.workspaces.get(doomed).record.standing == "suspended"
    assert replayer.run().repeated == {"memories_erased": 1}
    there.drain()
    assert clients_at(there)[0].listed() == [kept]
