"""The commands about single memories."""

import re
import sys

import pytest

from counterfoil.domain.errors import Unavailable
from testkit.client import ok
from tests.support.faults import failing

HOSTILE = "Pump [bold red]alert[/] [/oops] :smile: \x1b[2J\x1b]0;owned\x07 \x9b31m \u202egnp\rover"


def test_a_memory_is_added_found_forgotten_restored_and_erased(cli, api):
    options = ["--scope", "customer-42", "-m", "zip=01234", "-m", "seats:=2", "--agent", "旅行係"]
    memory_id = cli("add", "Ada", "prefers", "aisle", "seats", *options).out.strip()
    assert cli.json("get", memory_id) == api.memory(memory_id)
    assert api.memory(memory_id)["metadata"] == {"zip": "01234", "seats": 2}
    assert cli.json("add", "Ada prefers aisle seats", *options)["duplicate"]
    assert memory_id in cli("search", "Where does Ada sit?", "-m", "seats:=2", "--why").out
    assert cli.json("search", "Where does Ada sit?", "--scope", "customer-43")["hits"] == []
    assert "aisle seats" in cli("context", "Where does Ada sit?", "--namespace", "default").out
    cli.fails(3, "context", "Book a flight", "--namespace", "elsewhere")
    assert cli("list", "--agent", "旅行係").out.split("\t")[::2] == [memory_id, "Ada prefers aisle seats\n"]

    cli.fails(3, "forget", memory_id, "--scope", "customer-43")
    cli("forget", memory_id)
    cli.fails(3, "get", memory_id)
    cli("restore", memory_id)
    assert cli("get", memory_id).out.endswith("\nAda prefers aisle seats\n")

    assert "--yes" in cli.fails(2, "forget", memory_id, "--erase")
    cli("forget", memory_id, "--erase", "--yes")
    assert api.post(f"/v1/memories/{memory_id}/restore").is_client_error


def test_an_id_that_its_writer_chose_works_as_given(cli, api):
    for own_id in ("ticket:42", "0123456789ABCDEF0123456789ABCDEF"):
        ok(api.post("/v1/memories", json={"content": "A note", "memory_id": own_id}), 202)
        cli("forget", own_id)
        cli("restore", own_id)
        assert cli.json("get", own_id)["id"] == own_id
    for no_id in ("export", "../keys"):
        cli("get", no_id, code=2)
    assert "nor a file" in cli.fails(2, "restore", "typo.zip")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_piped_text_is_the_same_however_it_is_encoded(cli, api, encoding):
    memory_id = cli("add", "-", stdin="Café\r\n東京\r\n".encode(encoding)).out.strip()
    assert api.memory(memory_id)["content"] == "Café\n東京"


def test_list_pages_up_to_its_limit(cli, server, api):
    for start in (0, 60):
        batch = [{"content": f"Reading {number}"} for number in range(start, start + 60)]
        ok(api.post("/v1/memories/batch", json={"memories": batch}), 202)
    server.drain("ingest")
    assert [len(cli.json("list", "--limit", limit)["data"]) for limit in (3, 110, 0)] == [3, 110, 120]


@pytest.mark.parametrize("on_terminal", [False, True])
def test_memory_text_is_shown_as_text(cli, monkeypatch, on_terminal):
    memory_id = cli("add", HOSTILE, "-m", f"filename={HOSTILE}", "--source", HOSTILE).out.strip()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: on_terminal)
    monkeypatch.setenv("COLUMNS", "200")
    for command in (["get", memory_id], ["list"], ["search", "pump"], ["jobs", "list"], ["context", "pump"]):
        shown = re.sub(r"\x1b\[[012]m", "", cli(*command).out)  # our own bold and dim
        assert "[bold red]alert[/] [/oops] :smile:" in shown
        assert not re.search("[\x1b\x07\x9b\u202e\r]", shown + cli(*command, "--json").out + cli("export").out)
    assert cli.json("get", memory_id)["content"] == HOSTILE


def test_a_failed_job_is_reported_and_can_be_retried(cli, server):
    server.backend.settings.ingest_attempts = 1
    with failing(server.backend.index, "upsert", error=Unavailable("index_unavailable", "Down.")):
        line = cli.fails(7, "add", "The kiln fires on Mondays")
    (job,) = cli.json("jobs", "list", "--stage", "failed")["data"]
    assert f"counterfoil jobs retry {job['job_id']}" in line
    assert cli.json("jobs", "retry", job["job_id"])["stage"] == "done"
    assert re.search(r"stage +done", cli("jobs", "get", job["job_id"]).out)
