"""Exporting, and importing our own exports and mem0's."""

import json
import zipfile
from pathlib import Path

import pytest
from pydantic.alias_generators import to_camel

from testkit.client import ok
from tests.support.faults import failing

SAMPLE = (Path(__file__).parent / "samples/mem0.json").read_text()
ROWS = json.loads(SAMPLE)["results"]
KEPT = ("content", "scope", "metadata", "occurred_at")


def kept(rows):
    return [tuple(row[name] for name in KEPT) for row in rows]


def readings(count):
    rows = [{"id": str(number), "memory": f"Reading {number}", "user_id": "meter"} for number in range(count)]
    Path("readings.json").write_text(json.dumps(rows))
    return "readings.json"


def test_an_export_of_several_pages_moves_to_another_workspace_once(cli, server, api):
    cli("import", readings(520))
    cli("add", "東京 is “far”\n\tfrom here", "-m", "rank:=2", "--no-wait")
    exported = cli("export")
    assert len(exported.json["data"]) == 521

    other = server.new_workspace()
    cli.set(api_key=other.key)
    assert cli.json("import", "-", stdin=exported.out.encode())["imported"] == 521
    assert kept(other.client().exported()) == kept(api.exported())
    assert len(cli.json("list", "--limit", 0)["data"]) == 521
    assert cli.json("import", "-", stdin=exported.out.encode("utf-16"))["duplicates"] == 521


def test_an_export_that_breaks_off_leaves_the_last_whole_one(cli, server):
    cli("add", "The kiln fires on Mondays")
    assert cli.json("export", "-o", "backup.json")["exported"] == 1
    whole = Path("backup.json").read_text()
    with failing(server.backend.table, "transact"):
        cli("export", "-o", "backup.json", code=5)
    assert Path("backup.json").read_text() == whole
    assert [path.name for path in Path().glob("*backup*")] == ["backup.json"]


def test_every_shape_of_a_mem0_export_gives_the_same_memories(cli, api):
    shapes = [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        json.dumps(ROWS).encode(),
        json.dumps({"count": 2, "next": None, "previous": None, "results": ROWS}).encode(),
        json.dumps([{"results": [row]} for row in ROWS]).encode(),
        json.dumps({"results": [{to_camel(name): value for name, value in row.items()} for row in ROWS]}).encode(),
        "\n".join(map(json.dumps, ROWS)).encode(),
    ]
    first = {"channel": "chat", "visits": 3, "agent_id": "concierge"}
    for shape in shapes:
        Path("EXPORT.TXT").write_bytes(shape)
        assert cli.json("import", "EXPORT.TXT", "--scope", "nobody")["imported"] == 2
        rows = api.exported()
        assert kept(rows) == [
            ("Prefers the café by the harbour", "customer-42", first, "2025-03-02T17:15:00.120000Z"),
            ("Is allergic to walnuts", "customer-43", {"categories": ["health"]}, "2025-04-11T18:00:00Z"),
        ]
        for row in rows:
            ok(api.delete(f"/v1/memories/{row['id']}"))


def test_an_openmemory_backup_brings_only_active_memories(cli, api):
    same = {"user_id": "row-1", "app_id": "app-1", "category_ids": ["category-1"], "created_at": "2025-01-01T00:00:00Z"}
    backup = {
        "user": {"id": "row-1", "user_id": "customer-42"},
        "apps": [{"id": "app-1", "name": "editor"}],
        "categories": [{"id": "category-1", "name": "work"}],
        "memories": [
            same | {"id": state, "content": f"It is {state}", "state": state} for state in ("active", "deleted")
        ],
        "export_meta": {"version": "1"},
    }
    with zipfile.ZipFile("memories_export.zip", "w") as archive:
        archive.writestr("memories.json", json.dumps(backup))
    assert "It is deleted in mem0" in cli("import", "memories_export.zip").out
    metadata = {"app_id": "editor", "categories": ["work"]}
    assert kept(api.exported()) == [("It is active", "customer-42", metadata, "2025-01-01T00:00:00Z")]


def test_a_bad_row_is_named_and_the_others_go_in(cli, api):
    wrong = [
        {"memory": " "},
        {"memory": None},
        {"memory": "Half \ud83d"},
        {"metadata": {"score": float("nan")}},
        {"created_at": "01/02/2024"},
        {"expiration_date": "2020-01-01"},
    ]
    Path("mem0.json").write_text(
        json.dumps([*(ROWS[0] | each for each in wrong), 7, ROWS[1] | {"expiration_date": "2999-01-01"}])
    )
    report = cli.json("import", "mem0.json", code=7)
    assert sorted(skip["name"] for skip in report["skipped"]) == [
        f"mem0.json, memory {number}" for number in range(1, 8)
    ]
    assert [row["expires_at"] for row in api.exported()] == ["2999-01-02T00:00:00Z"]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (SAMPLE[:-40].encode(), "line 2"),
        (SAMPLE.encode("cp1252"), "UTF-8"),
        (b'{"format": "agentics-memories/1", "data": [\n{"content": "Cut', "whole JSON"),
        (b'{"format": "agentics-memories/2", "data": []}', "reads only"),
    ],
    ids=["cut", "not Unicode", "ours cut", "later format"],
)
def test_a_damaged_export_is_not_stored_as_a_document_unless_asked(cli, api, data, named):
    Path("export.json").write_bytes(data)
    assert named in cli("import", "export.json", code=7).out
    assert api.exported() == []
    assert cli.json("import", "export.json", "--as-documents", "--charset", "windows-1252")["imported"] == 1


@pytest.mark.parametrize("server", [{"rate_limits": "on", "rate_writes": 40, "rate_requests": 30}], indirect=True)
def test_an_import_rides_out_rate_limits_smaller_than_a_batch(cli, access):
    ran = cli("import", readings(130), "--json")
    assert ran.json == {"imported": 130, "duplicates": 0, "skipped": []}
    assert "At the rate limit" in ran.err
    assert len(cli.json("list", "--limit", 0)["data"]) == 130


@pytest.fixture
def server(start_server, request):
    return start_server(**getattr(request, "param", {}))


@pytest.mark.parametrize("around", ["```json\n{}\n```\n", "// saved on Monday\n{}"])
def test_an_export_inside_other_text_is_refused_but_a_note_may_quote_one(cli, around):
    text = around.format('{"results": [{"memory": "Likes tea", "user_id": "ada"}]}')
    for name in ("memories.json", "note.md"):
        Path(name).write_text(text)
    Path("guide.md").write_text(f"{'Each row of the answer has a text and a user. ' * 3}\n\n{text}")
    report = cli.json("import", "memories.json", "note.md", "guide.md", code=7)
    assert report["imported"] == 1
    assert [each["code"] for each in report["skipped"]] == ["damaged_export", "is_export"]
