"""Imports and exports that must drop, merge and revive nothing."""

import json
import subprocess
from base64 import b64encode
from pathlib import Path

import pytest

from counterfoil.domain.ids import digest
from testkit.client import ok


def test_every_row_of_a_mem0_export_arrives_once(cli, api):
    rows = [
        {"memory": "Took insulin", "created_at": "2024-01-01T08:00:00Z"},
        {"memory": "Took insulin", "created_at": "2024-01-02T08:00:00Z", "run_id": "visit-2"},
        {"memory": "Took insulin", "created_at": "2024-01-01T08:00:00Z"},
        {"memory": "Mail a@one.example"},
        {"memory": "Mail b@two.example"},
    ]
    Path("mem0.json").write_text(json.dumps([row | {"id": f"m{n}", "user_id": "ada"} for n, row in enumerate(rows)]))
    assert cli.json("import", "mem0.json") == {"imported": 5, "duplicates": 0, "skipped": []}
    assert cli.json("import", "mem0.json") == {"imported": 0, "duplicates": 5, "skipped": []}
    assert [row["provenance"]["run_id"] for row in api.exported()] == [None, "visit-2", None, None, None]


def test_replace_tells_two_projects_apart(cli, api, monkeypatch, tmp_path):
    for project, text in [("shop", "The shop"), ("kiln", "The kiln"), ("shop", "The new shop")]:
        (tmp_path / project).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / project)
        Path("README.md").write_text(text)
        cli("import", "README.md", "--replace")
    assert [row["content"] for row in api.exported()] == ["The kiln", "The new shop"]


def test_standard_input_and_no_replace_supersede_nothing(cli, api):
    for text in ("One", "Two"):
        cli("import", "-", "--replace", stdin=text.encode())
    for text, options in [("Three", []), ("Three", ["--no-replace"]), ("Four", ["--no-replace"])]:
        Path("log.txt").write_text(text)
        cli("import", "log.txt", *options)
    assert [row["content"] for row in api.exported()] == ["One", "Two", "Three", "Four"]


def import_by_name(api, text, replace, name="README.md"):
    """Send what release 0.1's command sent."""
    body = {"kind": "file", "filename": name, "metadata": {"filename": name}}
    body |= {"data_base64": b64encode(text.encode()).decode(), "semantic_key": replace and f"import:{digest(name)}"}
    return ok(api.post("/v1/ingest", json=body), 202)["memory_id"]


@pytest.mark.parametrize("replace", [True, None])
def test_an_unchanged_file_of_an_earlier_import_is_the_same_memory_and_is_then_replaced(cli, api, replace):
    memory_id = import_by_name(api, "Mail ana@shop.example", replace)
    Path("README.md").write_text("Mail ana@shop.example")
    assert cli.json("import", "README.md") == {"imported": 0, "duplicates": 1, "skipped": []}
    assert {row["id"] for row in api.exported(include="all")} == {memory_id}
    Path("README.md").write_text("The new shop")
    cli("import", "README.md")
    assert [row["content"] for row in api.exported()] == ["The new shop"]


@pytest.mark.parametrize("replace", [True, None])
@pytest.mark.parametrize(
    ("name", "as_stored", "text", "live"),
    [
        ("a.md", "Deploy with\nssh [redacted]", "Deploy with\nssh root@db1.acme.com", 1),
        ("a.html", "<p>Take 103 mg daily</p>", "<p>Take 10<sup>3</sup> mg daily</p>", 1),
        ("a.md", "Deploy with care, in 2 steps", "Deploy with care, in 3 steps", 2),
    ],
    ids=["redacted more", "read otherwise", "another project's"],
)
def test_an_earlier_import_with_other_text_is_superseded_only_by_its_own_file(
    cli, server, api, replace, name, as_stored, text, live
):
    import_by_name(api, as_stored, replace, name)
    server.drain()
    Path(name).write_text(text)
    cli("import", name)
    stored = [row["content"] for row in api.exported()]
    assert len(stored) == live
    assert "redacted" not in stored[-1]
    assert "103" not in stored[-1]


def test_replace_knows_a_repository_wherever_it_is_checked_out(cli, api):
    for folder, project, text in [("a", "shop", "The shop"), ("b", "kiln", "The kiln"), ("c", "shop", "The new shop")]:
        subprocess.run(["git", "init", "-q", folder], check=True)
        subprocess.run(["git", "-C", folder, "remote", "add", "origin", f"git@git.invalid:{project}"], check=True)
        Path(folder, "README.md").write_text(text)
        cli("import", f"{folder}/README.md", "--replace")
    assert [row["content"] for row in api.exported()] == ["The kiln", "The new shop"]


def test_the_ids_of_a_chat_file_confirm_no_guess_at_what_was_redacted(cli, api):
    def ids_after_import(address, scope):
        Path("chat.json").write_text(json.dumps([{"role": "user", "content": f"Mail {address}"}]))
        cli("import", "chat.json", "--scope", scope)
        (row,) = api.exported(scope=scope)
        return row["message_id"], row["provenance"]["run_id"]

    assert ids_after_import("a@one.example", "ada") == ids_after_import("b@two.example", "bob")


def test_add_says_when_a_backfill_is_stored_as_superseded(cli):
    denver = cli.json("add", "Denver", "--semantic-key", "city")["memory_id"]
    assert denver in cli("add", "Chicago", "--semantic-key", "city", "--occurred-at", "2001-01-01").err


def test_a_whole_export_revives_nothing(cli, api):
    api.accept("Likes tea")
    forgotten = api.accept("Owns a boat")["memory_id"]
    ok(api.delete(f"/v1/memories/{forgotten}"))
    assert "--all" in cli("export").err
    cli("export", "--all", "-o", "all.json")
    assert "Owns a boat" in Path("all.json").read_text()
    report = cli.json("import", "all.json")
    assert (report["imported"], report["duplicates"], len(report["skipped"])) == (0, 1, 2)
