"""`counterfoil backup`, and `counterfoil restore` of a backup."""

import errno
import json
import random
import sqlite3
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest

from counterfoil.adapters.local import backups
from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.adapters.local.backups import back_up, restore
from counterfoil.domain.errors import CounterfoilError
from counterfoil.features.admin.audit import audit_workspaces
from testkit.client import Client, ok
from testkit.servers import ServerProcess, counterfoil
from tests.support.audits import assert_audit_passes
from tests.support.erasures import erase, planted_chat
from tests.support.faults import failing
from tests.support.workspaces import LONG_TEXT, furnish, shown


@pytest.fixture
def file(server, api, tmp_path):
    api.accept(LONG_TEXT)
    back_up(server.backend, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_commands_bring_back_all_that_a_running_server_held(tmp_path):
    file = tmp_path / "with a space.zip"
    with ServerProcess(tmp_path) as server:
        access = server.new_workspace()
        api, owner = access.client(), access.owner()
        names = furnish(api, owner)
        api.wait(*api.every_row("/v1/ingest"))
        ok(api.get("/api/proof/verify", params={"hash": next(api.every_row("/v1/receipts"))["hash"]}))
        before = shown(api, owner)
        (tmp_path / "log.json").write_text(api.get("/v1/log").text)
        run = counterfoil("backup", file, "--data", server.data, "--json")
        assert json.loads(run.stdout)["bytes"] == file.stat().st_size, run.stderr
        assert file.stat().st_mode & 0o077 == 0
        api.add("This came after the backup")
        server.stop()

        server.data = tmp_path / "restored"
        assert "counterfoil serve --data" in counterfoil("restore", file, "--data", server.data).stdout
        assert not any(path.stat().st_mode & 0o077 for path in server.data.rglob("*"))
        server.start()
        assert "Rebuilding it" in server.output
        assert shown(api, owner) == before
        assert api.found("Where does she sit on a plane?")[0] == names["edited"]
        run = counterfoil("audit", "--data", server.data, "--checkpoint", tmp_path / "log.json")
        assert run.returncode == 0, run.stdout


def test_every_backup_taken_amid_writes_and_erasures_is_whole(server, api, tmp_path):
    kept, erased, done = [], [], threading.Event()

    def churn():
        for _ in range(500):
            if done.is_set():
                return
            kept.append(api.accept(f"{uuid.uuid4()} {LONG_TEXT}")["memory_id"])
            doomed = api.accept(f"{uuid.uuid4()} {LONG_TEXT}")["memory_id"]
            ok(api.delete(f"/v1/memories/{doomed}", params={"mode": "hard_delete"}))
            erased.append(doomed)
            server.drain("purge", "seal")

    acknowledged = []
    with ThreadPoolExecutor(1) as pool, closing(LocalBackend(server.backend.folder)) as operator:
        churning = pool.submit(churn)
        try:
            for number in range(6):
                acknowledged.append((set(kept), set(erased)))
                back_up(operator, tmp_path / f"{number}.zip")
        finally:
            done.set()
        churning.result()
    workspace_id = ok(api.get("/v1/receipts"))["data"][0]["body"]["workspace_id"]
    for number, (written, gone) in enumerate(acknowledged):
        restore(tmp_path / f"{number}.zip", tmp_path / str(number))
        with closing(LocalBackend(tmp_path / str(number))) as backend:
            held = {item.key.partition.rpartition("#")[2] for item in backend.table.scan(["memory#"])}
            assert written <= held
            assert not gone & held
            assert audit_workspaces(backend, [workspace_id], None)[0].findings == []


def test_a_text_erased_just_after_the_backups_instant_is_in_it_whole(server, api, serve, tmp_path, monkeypatch):
    mirror, connect, late = backups._mirror, sqlite3.connect, []

    def write_after_the_first_pass(source, target):
        mirror(source, target)
        if not late:
            late.append(api.accept(LONG_TEXT)["memory_id"])

    class ErasingFirst(sqlite3.Connection):
        def backup(self, target):
            ok(api.delete(f"/v1/memories/{late[0]}", params={"mode": "hard_delete"}))
            server.drain("purge")
            super().backup(target)

    monkeypatch.setattr(backups, "_mirror", write_after_the_first_pass)
    monkeypatch.setattr(sqlite3, "connect", lambda *given, **named: connect(*given, **named, factory=ErasingFirst))
    back_up(server.backend, tmp_path / "backup.zip")
    assert api.listed() == []
    restore(tmp_path / "backup.zip", tmp_path / "restored", use_ledger=False)
    restored = serve(tmp_path / "restored")
    assert Client(restored.url, api.key).memory(late[0])["content"] == LONG_TEXT
    assert_audit_passes(restored)


@pytest.mark.parametrize("way", ["hard_delete", "redact"])
def test_a_backup_holds_nothing_of_a_memory_whose_purge_has_not_run_yet(server, api, owner, serve, tmp_path, way):
    api = owner.new_key(owner.new_namespace("chat")["id"])
    with planted_chat(api, owner, lambda check: (server.drain(), check())) as planted:
        erase(way, api, owner, planted)
        assert planted.found_in(b"".join(contents(server.backend.folder).values()))
        back_up(server.backend, tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "restored")
    assert not planted.found_in(b"".join(contents(tmp_path / "restored").values()))
    assert_audit_passes(serve(tmp_path / "restored"))


def test_a_damaged_or_cut_backup_is_refused_or_unharmed_and_leaves_nothing(file, tmp_path):
    whole, chance = file.read_bytes(), random.Random(1)
    restore(file, tmp_path / "expected")
    cut = [whole[:size] for size in (0, 1, 100, len(whole) // 2, len(whole) - 1)]
    places = [*range(120), *chance.sample(range(len(whole)), 30), *range(len(whole) - 450, len(whole))]
    flipped = [whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :] for at in places[::3]]
    refusals = 0
    for number, damaged in enumerate([*cut, b"not a zip", *flipped]):
        file.write_bytes(damaged)
        folder = tmp_path / f"try-{number}"
        try:
            restore(file, folder)
        except CounterfoilError as error:
            refusals += 1
            assert ("is damaged" in error.message, folder.exists()) == (True, False)  # noqa: PT017
        else:
            assert contents(folder) == contents(tmp_path / "expected")
    assert refusals > len(flipped) / 3


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda files: files.update({"counterfoil-backup.json": '{"format": 2}'}), "format 2"),
        (lambda files: files.pop("counterfoil-backup.json"), "not a Counterfoil backup"),
        (lambda files: files.pop(next(name for name in files if name.startswith("blobs/"))), "is damaged"),
    ],
)
def test_a_zip_that_is_not_a_whole_backup_of_this_format_is_refused(file, tmp_path, change, named):
    with ZipFile(file) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    change(files)
    with ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    with pytest.raises(CounterfoilError, match=named):
        restore(file, tmp_path / "restored")
    assert not (tmp_path / "restored").exists()


def test_a_full_disk_leaves_neither_half_a_backup_nor_half_a_folder(server, file, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    full = OSError(errno.ENOSPC, "No space left on device")
    with failing(ZipFile, "write", after_effect=True, error=full), pytest.raises(CounterfoilError, match="No space"):
        back_up(server.backend, empty / "second.zip")
    with (
        failing(ZipFile, "extractall", after_effect=True, error=full),
        pytest.raises(CounterfoilError, match="No space"),
    ):
        restore(file, empty)
    assert list(empty.iterdir()) == []
    (empty / "lost+found").mkdir()
    restore(file, empty)


def test_a_mistaken_command_says_what_is_wrong_and_changes_nothing(server, file, tmp_path):
    (taken := tmp_path / "taken").mkdir()
    (taken / "notes.txt").write_text("mine")
    before, new = file.read_bytes(), tmp_path / "new"
    mistakes = {
        "is not empty": ("restore", file, "--data", taken),
        "neither a memory's id nor a file": ("restore", tmp_path / "typo.zip", "--data", new),
        "--data is for a backup": ("restore", uuid.uuid4(), "--data", new),
        "--scope is for a memory": ("restore", file, "--scope", "ada", "--data", new),
        "Is a directory": ("restore", taken, "--data", new),
        "replaces nothing": ("backup", file, "--data", server.backend.folder),
        "no Counterfoil data": ("backup", tmp_path / "other.zip", "--data", new),
        "No such file or directory": ("backup", new / "other.zip", "--data", server.backend.folder),
    }
    for named, arguments in mistakes.items():
        run = counterfoil(*arguments)
        assert (run.returncode != 0, named in run.stderr, len(run.stderr.splitlines())) == (True, True, 1), run.stderr
    assert (file.read_bytes(), list(contents(taken).values()), new.exists()) == (before, [b"mine"], False)
