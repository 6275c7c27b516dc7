"""Imports and exports that must drop, merge and revive nothing."""

import json
import subprocess
from pathlib import Path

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
    assert "--replace" in cli("import", "-", "--replace", stdin=b"Any text", code=7).out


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
