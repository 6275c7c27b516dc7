import random
import re

import pytest

from counterfoil.adapters.local.table import SqliteTable
from counterfoil.domain.receipts import commitments
from counterfoil.features.ingest.pipeline import IngestBatch
from counterfoil.ports.table import Delete, Key, Put
from testkit.client import ok, refused
from testkit.receivers import Receiver, new_agent, subscribe
from testkit.servers import new_word
from tests.support.audits import assert_audit_passes
from tests.support.erasures import WAYS, assert_receipts_still_verify, erase, planted_chat
from tests.support.faults import failing


@pytest.fixture
def api(owner):
    return owner.new_key()


@pytest.fixture
def eraser(owner):
    return owner.new_key(scopes=["memory.erase"])


def every_byte(folder):
    """By file name. The names count too."""
    return {path.name: bytes(path) + path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def holds(server, word):
    in_files = any(word.encode() in raw for raw in every_byte(server.backend.folder).values())
    return in_files or word in server.backend.index.term_dictionary()


@pytest.mark.parametrize("way", WAYS)
def test_no_byte_is_left_of_a_word_from_the_middle_of_a_chat(server, api, owner, way):
    def settle(check):
        server.drain()
        assert check()

    def places():
        return {name for name, raw in every_byte(server.backend.folder).items() if planted.found_in(raw)}

    with planted_chat(api, owner, settle) as planted:
        assert {name.partition(".")[0].partition("-")[0] for name in places()} >= {"table", "index", "text"}
        assert planted.word in server.backend.index.term_dictionary()

        erase(way, api, owner, planted)
        server.drain()

    assert places() == set()
    assert planted.word not in server.backend.index.term_dictionary()
    kept = [] if way == "erasure" else planted.neighbour_ids
    assert sorted(api.found("parcel", k=20)) == sorted(kept)
    assert_receipts_still_verify(api, planted)
    assert_audit_passes(server)


@pytest.mark.parametrize("mode", ["hard_delete", "redact"])
def test_a_job_that_indexes_a_text_after_its_purge_has_it_purged_again(server, api, mode):
    word = new_word()
    accepted = api.accept(f"The password is {word}")
    late = IngestBatch(server.backend, server.backend.store.outbox.due("ingest", server.now(), 10))
    late.extract()
    late.chunk()
    late.embed_some()
    ok(api.delete(f"/v1/memories/{accepted['memory_id']}", params={"mode": mode}))
    server.drain("purge", "scrub")
    assert not holds(server, word)

    late.index()
    assert not late.confirm()
    assert holds(server, word)
    server.drain()

    assert not holds(server, word)


@pytest.mark.parametrize(("part", "method"), [("index", "delete"), ("blobs", "delete_folder"), ("table", "compact")])
def test_an_erasure_outlasts_an_outage_and_is_not_complete_before_it_is_true(server, api, eraser, part, method):
    word = new_word()
    for n in range(25):
        api.accept(f"Note {n} about {word}", scope="ada")
    server.drain()
    begun = ok(eraser.post("/v1/erasures", json={"scope": "ada"}), 202)

    with failing(getattr(server.backend, part), method):
        server.drain()
        assert ok(api.get(f"/v1/erasures/{begun['id']}"))["status"] == "running"
    server.advance(seconds=30)
    server.drain("erasure")

    [ended] = ok(api.get("/v1/erasures"))["data"]
    assert (ended["status"], ended["erased"], api.memory_count()) == ("completed", 25, 0)
    assert not holds(server, word)


def test_an_erasure_takes_all_that_its_scope_held_when_it_was_asked_for(server, api, owner, eraser):
    scope, word = new_word(), new_word()
    for city in ("Oslo", "Bern"):
        api.accept(f"Lives in {city}", scope=scope, semantic_key="home")
    ok(api.delete(f"/v1/memories/{api.accept('Plays chess', scope=scope)['memory_id']}", params={"mode": "redact"}))
    elsewhere = owner.new_key(owner.new_namespace("other")["id"])
    kept = [api.accept("Lives in Oslo", scope="bo"), elsewhere.accept("Lives in Oslo", scope="ada")]
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": word}, "action": "ask"}]}))
    waiting = refused(api.post("/v1/memories", json={"content": word, "scope": scope}), 409)["details"]["approval_id"]
    ok(owner.patch("/v1/workspace", json={"write_rules": []}))

    with Receiver() as receiver:
        subscribe(api, new_agent(owner), receiver, {"namespace_id": api.namespace_id}, events=["erasure.completed"])
        once = {"idempotency-key": "one"}
        begun = ok(eraser.post("/v1/erasures", json={"scope": scope}, headers=once), 202)
        assert ok(eraser.post("/v1/erasures", json={"scope": scope}, headers=once), 202) == begun
        ok(eraser.post("/v1/erasures", json={"scope": "ada"}), 202)
        kept.append(api.accept("Came back", scope="ada"))
        server.drain()

    assert {row["id"] for row in owner.exported()} == {each["memory_id"] for each in kept}
    assert ok(owner.get(f"/v1/approvals/{waiting}"))["status"] == "withdrawn"
    receipt_id = ok(api.get(f"/v1/erasures/{begun['id']}"))["receipt_id"]
    receipt = ok(api.get(f"/v1/receipts/{receipt_id}"))["body"]
    assert (receipt["count"], receipt["commitments"]) == (3, commitments(begun["scope_salt"], scope=scope))
    assert receipt_id in [call.data["receipt_id"] for call in receiver.taken]
    assert not holds(server, word)
    assert not holds(server, scope)
    refused(elsewhere.get(f"/v1/erasures/{begun['id']}"), 404)
    assert_audit_passes(server)


def test_a_batch_that_resumes_does_not_store_again_what_was_erased_meanwhile(server, api):
    request = {"json": {"memories": [{"content": f"Line {n}"} for n in range(30)]}, "headers": {"idempotency-key": "1"}}
    with failing(server.backend.table, "transact", when=lambda writes: any("Line 29" in repr(each) for each in writes)):
        refused(api.post("/v1/memories/batch", **request), 503)
    ok(api.delete(f"/v1/memories/{api.exported()[0]['id']}", params={"mode": "hard_delete"}))

    responses = ok(api.post("/v1/memories/batch", **request), 202)["data"]

    assert responses[0]["error"]["code"] == "memory_erased"
    assert [row["content"] for row in api.exported()] == [f"Line {n}" for n in range(1, 30)]
    assert_audit_passes(server)


def test_a_scrub_takes_the_copies_that_rows_leave_when_pages_are_rebalanced(tmp_path):
    table, chance, live = SqliteTable(tmp_path / "table.sqlite"), random.Random(1), set()

    def put(number):
        return Put(Key("p", str(number)), f"<w{number}w>" * chance.randint(2, 100))

    for start in range(0, 3000, 20):
        table.transact([put(number) for number in range(start, start + 20)])
        live.update(range(start, start + 20))
        picked = chance.sample(sorted(live), 20)
        table.transact([*map(put, picked[:10]), *(Delete(Key("p", str(number))) for number in picked[10:])])
        live.difference_update(picked[10:])
    table.compact()

    assert {int(each) for raw in every_byte(tmp_path).values() for each in re.findall(rb"<w(\d+)w>", raw)} == live
    table.close()
