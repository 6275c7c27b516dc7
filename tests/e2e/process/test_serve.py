import re
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from testkit.client import Client, eventually, ok, refused
from testkit.servers import ServerProcess, counterfoil


def one_line_failure(run):
    assert run.returncode == 1, run.stderr
    assert "Traceback" not in run.stderr
    return run.stderr.splitlines()[-1]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        with ServerProcess(tmp_path_factory.mktemp("serve")) as server:
            yield server


def test_the_printed_curl_lines_add_a_memory_and_find_it(running):
    add, search = (shlex.split(line) for line in re.findall(r"curl .*", running.output))
    subprocess.run(add, check=True, capture_output=True)
    assert eventually(lambda: "aisle seats" in subprocess.run(search, capture_output=True, text=True).stdout)


def test_the_printed_link_signs_in_once(running):
    request = {"link_token": re.search(r"#link=(\S+)", running.output)[1]}
    assert ok(Client(running.url).post("/v1/session", json=request))["role"] == "owner"
    refused(Client(running.url).post("/v1/session", json=request), 401)


def test_times_are_true_instants_whatever_the_machines_zone(running):
    api = running.new_workspace().client()
    created_at = datetime.fromisoformat(api.memory(memory_id := api.add("noon bell"))["created_at"])
    assert abs(created_at - datetime.now(UTC)) < timedelta(minutes=5)
    in_tokyo = (created_at + timedelta(hours=9)).replace(tzinfo=None).isoformat() + "+09:00"
    for instant in (created_at.isoformat(), in_tokyo):
        assert api.found("bell", filters={"since": instant, "until": instant}) == [memory_id]


def test_no_key_or_password_is_stored(running):
    access = running.new_workspace()
    created = access.owner().post("/v1/keys", json={"name": "k"}, headers={"Idempotency-Key": "k"}).json()["key"]
    stored = b"".join(path.read_bytes() for path in running.data.rglob("*") if path.is_file())
    assert not any(secret.encode() in stored for secret in (access.key, access.password, created))


def test_a_second_server_is_told_what_is_in_use(running, tmp_path):
    assert "Another counterfoil is using" in one_line_failure(counterfoil("serve", "--data", running.data, "--port", 0))
    assert "--port" in one_line_failure(counterfoil("serve", "--data", tmp_path, "--port", running.port))


def test_a_restart_keeps_everything_prints_no_key_and_rebuilds_a_lost_index(tmp_path):
    with ServerProcess(tmp_path) as server:
        api = Client(server.url, re.search(r"ak_\w+", server.output)[0])
        memory_id = api.add("Kiln fires on Mondays")
        server.stop()
        assert server.process.returncode == 0
        shutil.rmtree(server.data / "index")
        server.start()
        assert "ak_" not in server.output
        assert api.found("pottery oven") == [memory_id]


def test_a_model_that_cannot_be_had_is_named(tmp_path):
    (tmp_path / "empty").mkdir()
    run = counterfoil("serve", "--data", tmp_path / "data", "--port", 0, model=tmp_path / "empty")
    assert "model" in one_line_failure(run)


def test_data_from_a_later_release_is_refused(tmp_path):
    create = ["workspace", "create", "--name", "N", "--owner-email", "a@example.com", "--data", tmp_path]
    assert counterfoil(*create, owner_password="long enough").returncode == 0
    with closing(sqlite3.connect(tmp_path / "table.sqlite")) as database, database:
        database.execute("UPDATE items SET body = '2' WHERE sort_key = 'format'")
    assert "format 2" in one_line_failure(counterfoil("serve", "--data", tmp_path, "--port", 0))


@pytest.mark.parametrize(
    ("email", "settings", "named"),
    [
        ("a@example.com", {}, "COUNTERFOIL_OWNER_PASSWORD"),
        ("a@example.com", {"owner_password": "short"}, "password"),
        ("nobody", {"owner_password": "long enough"}, "email"),
        ("a@example.com", {"owner_password": "long enough", "ingest_attempts": "x"}, "COUNTERFOIL_INGEST_ATTEMPTS"),
    ],
)
def test_a_wrong_option_or_setting_is_named(tmp_path, email, settings, named):
    run = counterfoil("workspace", "create", "--name", "N", "--owner-email", email, "--data", tmp_path, **settings)
    assert named in one_line_failure(run)
