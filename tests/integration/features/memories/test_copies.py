"""Erasure reaches every copy of a text, and a delete adds none that the write policy would refuse."""

from unittest.mock import patch

import pytest

from counterfoil.features.memories import batch, scope_moves
from counterfoil.features.working_memory import usage
from counterfoil.storage.deletions import ScopeMoveRepository
from testkit.client import ok, refused
from testkit.servers import new_word
from tests.support.audits import assert_audit_passes

PADDING = " Nothing else to say about that parcel." * 450


def holds(server, trace):
    files = (path for path in server.backend.folder.rglob("*") if path.is_file())
    in_files = any(trace.encode() in bytes(path) + path.read_bytes() for path in files)
    return in_files or trace in server.backend.index.term_dictionary()


def erase_scope(server, owner, scope):
    begun = ok(owner.new_key(scopes=["memory.erase"]).post("/v1/erasures", json={"scope": scope}), 202)
    server.drain()
    return ok(owner.get(f"/v1/erasures/{begun['id']}"))


def send(api, *texts):
    messages = [{"id": f"m{n}", "role": "user", "content": text} for n, text in enumerate(texts)]
    body = {"kind": "conversation", "messages": messages}
    return ok(api.post("/v1/ingest", json=body, headers={"x-agentics-run": "chat"}), 202)["data"]


def test_a_message_that_retention_erased_is_neither_stored_nor_put_up_for_approval(server, api, owner):
    word = new_word()
    window = ("Hello", f"Her passport is {word}")
    ok(api.delete(f"/v1/memories/{send(api, *window)[1]['memory_id']}"))
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": "passport"}, "action": "ask"}]}))
    server.advance(days=31)
    server.drain()

    assert send(api, *window)[1]["error"]["code"] == "memory_erased"
    assert not holds(server, word)
    assert_audit_passes(server)


def test_a_message_that_is_erased_while_its_window_is_being_stored_stays_erased(api):
    memory_id, plan_add = send(api, "A secret")[0]["memory_id"], batch.plan_add

    def overtaken(*arguments, **options):
        api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"})
        return plan_add(*arguments, **options)

    with patch.object(batch, "plan_add", overtaken):
        assert send(api, "A secret")[0]["error"]["code"] == "memory_erased"
    assert api.exported() == []


def test_nothing_that_is_kept_of_an_erased_row_depends_on_its_text(server, api):
    page = {"format": "agentics-memories/1", "data": [{"id": "1", "content": "Diagnosis: flu"}]}
    memory_id = ok(api.post("/v1/memories/import", json=page), 202)["data"][0]["memory_id"]
    [workspace_id] = server.backend.store.workspaces.ids()
    record = server.backend.store.memories.get(workspace_id, memory_id).record
    ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))
    server.drain()

    assert not any(holds(server, trace) for trace in (record.origin, record.content_hash, record.salt))
    page["data"][0]["content"] = "Diagnosis: other"
    assert ok(api.post("/v1/memories/import", json=page), 202)["data"][0]["error"]["code"] == "memory_erased"


@pytest.mark.parametrize("is_indexed", [False, True])
def test_usage_reports_go_with_their_memory_in_any_state_and_scope(server, api, owner, is_indexed):
    word, url = new_word(), f"/v1/memories/{api.accept('Allergic to nuts', scope='ada')['memory_id']}"
    for n in range(2):  # the second supersedes the first
        ok(api.post(f"{url}/usage", json={"context": f"{word} {n}", "usage_tracking_id": "t"}))
    ok(api.delete(f"/v1/memories/{ok(api.post(f'{url}/usage', json={'context': word}))['id']}"))
    ok(api.patch(url, json={"scope": "bo"}))
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": "passport"}, "action": "ask"}]}))
    refused(api.post(f"{url}/usage", json={"context": f"passport {word}"}), 409, "approval_required")
    if is_indexed:
        server.drain()

    ok(api.delete(url, params={"mode": "redact"}))
    server.drain("purge")
    server.drain()

    assert not holds(server, word)
    assert_audit_passes(server)


def test_a_usage_report_that_arrives_just_after_the_purge_goes_too(server, api):
    word, url, store_note = new_word(), f"/v1/memories/{api.accept('Allergic to nuts')['memory_id']}", usage.store_note

    def overtaken(*arguments, **options):
        ok(api.delete(url, params={"mode": "hard_delete"}))
        server.drain()
        return store_note(*arguments, **options)

    with patch.object(usage, "store_note", overtaken):
        refused(api.post(f"{url}/usage", json={"context": word}), 404)
    server.drain()
    assert not holds(server, word)


@pytest.mark.parametrize("by_release_0_1", [False, True])
@pytest.mark.parametrize("change", [{}, {"status": "deleted"}])
def test_a_scope_s_erasure_takes_what_a_memory_said_before_it_moved(server, api, owner, by_release_0_1, change):
    word, scope = new_word(), new_word()
    url = f"/v1/memories/{(memory_id := api.accept(word + PADDING, scope=scope)['memory_id'])}"
    ok(api.patch(url, json={"content": f"Still {word}", "metadata": {"about": word}}))
    server.drain()
    [workspace_id] = server.backend.store.workspaces.ids()
    salt = server.backend.store.memories.get(workspace_id, memory_id).record.salt
    move = {"scope": "bo", "content": "Bo has a parcel." + PADDING, "metadata": {}, "merge_metadata": False} | change
    with patch.object(ScopeMoveRepository, "add", (lambda *_: []) if by_release_0_1 else ScopeMoveRepository.add):
        ok(api.patch(url, json=move))
    if change:
        ok(api.post(f"{url}/restore"))
    in_bo = api.memory(memory_id)["updated_at"]
    ok(api.patch(url, json={"content": "Bo has a letter"}))
    server.drain()

    with patch.object(scope_moves, "_RECEIPTS_PER_STEP", 1):
        assert erase_scope(server, owner, scope)["moved"] == 1

    assert not any(holds(server, trace) for trace in (word, scope, salt))
    assert ok(api.get(f"{url}/history"))["data"][0]["content"] == move["content"]
    assert (api.found("letter"), api.found("parcel", as_of=in_bo)) == ([memory_id], [memory_id])
    assert erase_scope(server, owner, scope)["moved"] == 0
    assert_audit_passes(server)


def test_a_large_text_that_moved_unchanged_keeps_its_blob(server, api, owner):
    url = f"/v1/memories/{(memory_id := api.accept('A parcel.' + PADDING, scope='ada')['memory_id'])}"
    ok(api.patch(url, json={"scope": "bo"}))
    assert erase_scope(server, owner, "ada")["moved"] == 1
    assert api.memory(memory_id)["content"] == "A parcel." + PADDING
    assert_audit_passes(server)


def test_an_erasure_follows_a_moved_memory_only_into_its_own_namespaces(server, owner):
    word, old = new_word(), owner.new_key(owner.new_namespace("old")["id"])
    ok(old.patch(f"/v1/memories/{old.accept(word, scope='ada')['memory_id']}", json={"scope": "bo", "content": "Hi"}))
    assert erase_scope(server, owner, "ada")["moved"] == 0
    ok(owner.delete(f"/v1/namespaces/{old.namespace_id}", params={"move_to": "default"}))
    assert erase_scope(server, owner, "ada")["moved"] == 1
    assert not holds(server, word)
    assert_audit_passes(server)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"paused": True}, "tenant_paused"),
        ({"write_rules": [{"match": {"q": "passport"}, "action": "deny"}]}, "write_denied"),
        ({"write_rules": [{"match": {"q": "passport"}, "action": "ask"}]}, "approval_required"),
        ({"sensitive_data": "reject"}, "content_rejected"),
    ],
)
def test_a_delete_goes_ahead_without_a_text_that_may_not_be_written(server, api, owner, settings, code):
    word = new_word()
    text = f"The passport of {word}@example.com"
    urls = [f"/v1/memories/{api.accept(f'Note {n}')['memory_id']}" for n in range(4)]
    ok(owner.patch("/v1/workspace", json=settings))

    redact = {"mode": "redact", "replacement_content": text, "metadata": {"by": word}}
    answers = [
        ok(api.post(f"{urls[0]}/forget", json=redact)),
        ok(api.delete(urls[1], params={"reason": text})),
        ok(api.patch(urls[2], json={"status": "deleted", "supersession_reason": text})),
        ok(api.delete(urls[3], params={"mode": "redact"})),
    ]

    left_out = [["replacement_content", "metadata"], ["reason"], ["supersession_reason"]]
    assert [each["not_stored"] for each in answers] == [*({"fields": each, "code": code} for each in left_out), None]
    assert ok(api.get(f"{urls[0]}/history"))["data"][0]["content"] == "[redacted]"
    assert api.memory_count() == 0
    assert not holds(server, word)


def test_the_reason_of_a_restore_passes_the_write_rules(api, owner):
    url = f"/v1/memories/{api.accept('A note')['memory_id']}"
    ok(owner.patch("/v1/workspace", json={"write_rules": [{"match": {"q": "passport"}, "action": "deny"}]}))
    assert ok(api.delete(url, params={"reason": "A mistake"}))["not_stored"] is None
    assert ok(api.post(f"{url}/restore", json={"reason": "Her passport"}))["not_stored"]["code"] == "write_denied"
    assert [each["reason"] for each in ok(api.get(f"{url}/history"))["data"]] == [None, "A mistake", None]


def test_usage_counts_one_delete_for_each_memory_however_it_ends(server, api, owner):
    urls = [f"/v1/memories/{api.accept(f'Note {n}', scope=f's{n}')['memory_id']}" for n in range(5)]
    for url in urls[:4]:
        ok(api.delete(url))
    for url, mode in ((urls[0], "hard_delete"), (urls[1], "redact"), (urls[1], "hard_delete"), (urls[4], "redact")):
        ok(api.delete(url, params={"mode": mode}))
    erase_scope(server, owner, "s2")
    ok(owner.patch("/v1/workspace", json={"retention_days": 0}))
    server.drain()

    refused(api.get(f"{urls[3]}/history"), 404)
    assert sum(day["deletes"] for day in ok(owner.get("/v1/workspace"))["usage"]["days"]) == 5


@pytest.mark.parametrize(
    ("path", "field", "others"),
    [
        ("/v1/reminders", "content", {}),
        ("/v1/update_state", "content", {}),
        ("/v1/timeline/events", "content", {}),
        ("/v1/remember", "content", {}),
        ("/v1/ingest", "content", {"kind": "text"}),
    ],
)
def test_no_saved_response_snapshot_or_job_keeps_an_erased_text(server, api, path, field, others):
    word = new_word()
    written = api.post(path, json={field: f"About {word}", **others}, headers={"idempotency-key": "1"})
    assert written.is_success, written.text
    memory_id = written.json().get("memory_id") or written.json()["id"]
    server.drain()
    assert api.post("/v1/restart/snapshot", json={}, headers={"idempotency-key": "2"}).is_success
    for reading in ("/v1/memories/search", "/v1/recall/context"):
        ok(api.post(reading, json={"query": word}, headers={"idempotency-key": reading}))
    assert holds(server, word)

    ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))
    server.drain()

    assert not holds(server, word)
