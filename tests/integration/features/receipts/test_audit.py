"""Each test edits the SQLite file behind the server's back."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from counterfoil.domain.memories import content_hash_of
from counterfoil.features.admin.audit import audit_workspaces
from counterfoil_client.verifier.merkle import receipt_leaf_hash
from testkit.client import ok
from testkit.servers import counterfoil

MEMORY = "partition_key LIKE 'memory#%' || :{} AND sort_key = 'current'"
KEPT, GONE = MEMORY.format("kept"), MEMORY.format("gone")
FIRST_VERSION = "partition_key LIKE 'memory#%' || :gone AND sort_key LIKE 'version#%'"
RECEIPT = "partition_key LIKE 'receipt#%' AND sort_key = :recall"
ZEROS = "'AAAAAAAA' || substr(json_extract(body, '$.hashes'), 9)"


def setting(where, **values):
    pairs = ", ".join(f"'$.{name}', {value}" for name, value in values.items())
    return f"UPDATE items SET body = json_set(body, {pairs}) WHERE {where}"


def copying(where, partition="partition_key", sort="sort_key", body="body"):
    return f"INSERT INTO items SELECT {partition}, {sort}, {body}, 'r', NULL, NULL FROM items WHERE {where}"


@pytest.fixture
def site(server, api):
    kept = api.accept("Pay Ada 10", scope="ada", metadata={"a": 1})["memory_id"]
    gone, large = (api.accept(text)["memory_id"] for text in ("An old plan", "🙂" * 4200))
    ok(api.delete(f"/v1/memories/{gone}"))
    recall, *_ = (api.search("plan")["receipt_id"] for _ in range(30))
    server.drain("seal")
    receipt = ok(api.get(f"/v1/receipts/{recall}"))
    names = {"kept": kept, "gone": gone, "large": large, "recall": recall, "hash": content_hash_of("Pay Ada 99")}
    names["forged"] = receipt_leaf_hash(receipt["body"] | {"mode": "x"}).hex()
    names["invented"] = receipt_leaf_hash(receipt["body"] | {"id": "new"}).hex()

    def edit(*statements):
        with closing(sqlite3.connect(server.backend.folder / "table.sqlite")) as database, database:
            for statement in statements:
                assert database.execute(statement, names).rowcount

    def findings(note=None):
        [report] = audit_workspaces(
            server.backend, [receipt["body"]["workspace_id"]], server.backend.signer.public_key(), note
        )
        return {(each["id"], each["problem"]) for each in report.findings}

    assert findings() == set()
    return SimpleNamespace(edit=edit, findings=findings, names=names, data=server.backend.folder)


EDITS = {
    "content": ("kept", "altered", setting(KEPT, content="'Pay Ada 99'")),
    "content and hash": ("kept", "altered", setting(KEPT, content="'Pay Ada 99'", content_hash=":hash")),
    "excerpt": ("kept", "altered", setting(KEPT, excerpt="'Pay Ada 99'")),
    "metadata": ("kept", "altered", setting(KEPT, **{"metadata.a": 2})),
    "scope": ("kept", "altered", setting(KEPT, scope="'bob'")),
    "namespace": ("kept", "altered", setting(KEPT, namespace_id="'other'")),
    "salt": ("kept", "altered", setting(KEPT, salt="'none'")),
    "erased_through": ("kept", "altered", setting(KEPT, erased_through=1)),
    "history hidden": ("gone", "altered", setting(GONE, erased_through=1)),
    "garbage": ("kept", "altered", f"UPDATE items SET body = 'x' WHERE {KEPT}"),
    "lifecycle": ("gone", "resurrected", setting(GONE, lifecycle="'active'")),
    "rollback": (
        "gone",
        "resurrected",
        f"UPDATE items SET body = (SELECT body FROM items WHERE {FIRST_VERSION}) WHERE {GONE}",
    ),
    "earlier version": ("gone", "altered", setting(FIRST_VERSION, content="'Another'")),
    "earlier version removed": ("gone", "dropped", f"DELETE FROM items WHERE {FIRST_VERSION}"),
    "memory removed": ("kept", "dropped", f"DELETE FROM items WHERE {KEPT}"),
    "pointers removed": ("kept", "hidden", "DELETE FROM items WHERE body = :kept"),
    "memory added": (
        "new",
        "added",
        copying(KEPT, "replace(partition_key, :kept, 'new')", body="replace(body, :kept, 'new')"),
    ),
    "pointer added": ("kept", "added", copying("body = :kept", sort="'z'")),
    "receipt": ("recall", "altered", setting(RECEIPT, **{"body.mode": "'x'"})),
    "receipt and hash": ("recall", "altered", setting(RECEIPT, **{"body.mode": "'x'", "hash": ":forged"})),
    "receipt removed": ("recall", "dropped", f"DELETE FROM items WHERE {RECEIPT}"),
    "receipt unlisted": (
        "recall",
        "hidden",
        "DELETE FROM items WHERE partition_key LIKE 'receipts-by%' AND sort_key = :recall",
    ),
    "receipt added": (
        "new",
        "added",
        copying(RECEIPT, sort="'new'", body="json_set(replace(body, :recall, 'new'), '$.hash', :invented)"),
    ),
    "leaf": ("leaf 0", "altered", setting("sort_key = '00#000000000000000'", hashes=ZEROS)),
    "node": ("node 5/0", "altered", setting("sort_key = '01#000000000000000'", hashes=ZEROS)),
    "checkpoint removed": ("latest", "dropped", "DELETE FROM items WHERE sort_key = 'checkpoint'"),
    "head": ("latest", "rolled_back", setting("sort_key = 'head'", size=3)),
}


@pytest.mark.parametrize("case", EDITS)
def test_an_edit_is_named(site, case):
    name, problem, statement = EDITS[case]
    site.edit(statement)
    assert (site.names.get(name, name), problem) in site.findings()


def test_an_edited_blob_is_named(site):
    [blob] = (site.data / "blobs").rglob("text-*")
    blob.write_bytes(blob.read_bytes() + b"!")
    assert site.findings() == {(site.names["large"], "altered")}


def test_only_a_saved_checkpoint_shows_a_database_put_back_and_written_on(site, server, api):
    with closing(sqlite3.connect(site.data / "table.sqlite")) as live, closing(sqlite3.connect(":memory:")) as backup:
        live.backup(backup)
        api.search("one")
        server.drain("seal")
        saved = ok(api.get("/v1/log"))["checkpoint"]
        backup.backup(live)
    assert site.findings(saved) == {("saved", "rolled_back")}
    api.search("another")
    server.drain("seal")
    assert (site.findings(), site.findings(saved)) == (set(), {("saved", "altered")})


def test_writes_under_way_raise_no_alarm(site, server, api):
    def write():
        for number in range(40):
            api.accept(f"Fact {number}", semantic_key="fact")
            ok(api.delete(f"/v1/memories/{api.accept(f'Note {number}')['memory_id']}"))
            server.drain(*["seal"] * (number % 8 != 0))

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        while not writing.done():
            assert site.findings() == set()
        writing.result()


def test_the_commands_take_files_as_people_save_them(site, api, tmp_path):
    log, file = ok(api.get("/v1/log")), tmp_path / "saved"
    for text, encoding in ((json.dumps(log), "utf-8-sig"), (log["checkpoint"] + "\n", "utf-16")):
        file.write_text(text, encoding, newline="\r\n")
        run = counterfoil("audit", "--data", site.data, "--checkpoint", file)
        assert run.returncode == 0, run.stdout + run.stderr

    receipt_id = api.memory(site.names["kept"])["receipt_id"]
    bundle = api.get(f"/v1/receipts/{receipt_id}/bundle?opening=true").text
    for text, code in ((bundle, 0), (bundle.replace("Ada 10", "Ada 99"), 1), (bundle[:-1], 1)):
        file.write_text(text, "utf-16")
        run = counterfoil("verify", file, "--key", log["verifier_key"])
        assert (run.returncode, "Traceback" in run.stderr) == (code, False)

    site.edit(EDITS["content"][2])
    run = counterfoil("audit", "--data", site.data, "--key", log["verifier_key"], "--json")
    assert run.returncode == 1
    assert [each["id"] for each in json.loads(run.stdout)["workspaces"][0]["findings"]] == [site.names["kept"]]
