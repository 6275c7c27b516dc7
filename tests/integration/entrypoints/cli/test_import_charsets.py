from pathlib import Path

from testkit.client import ok


def test_a_refused_file_is_imported_with_its_charset_and_its_neighbours_stay_right(cli, api):
    Path("lists").mkdir()
    Path("lists/old.csv").write_text("name\nRené Müller", encoding="cp850")
    Path("lists/new.csv").write_text("name\nZoë Ødegård", encoding="utf-8")
    Path("lists/page.html").write_text("<meta charset=windows-1250>Dávka", encoding="cp1250")
    (skipped,) = cli.json("import", "lists", code=7)["skipped"]
    assert "--charset" in skipped["reason"]

    report = cli.json("import", "lists", "--charset", "cp850")
    assert (report["imported"], report["duplicates"]) == (1, 2)
    stored = {memory["content"] for memory in ok(api.get("/v1/memories/export"))["data"]}
    assert stored == {"name\nRené Müller", "name\nZoë Ødegård", "Dávka"}
