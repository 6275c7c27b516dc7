from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from counterfoil.features.governance import write_policy
from counterfoil.features.governance.approvals import require_approval, withdraw_approvals
from testkit.client import ok, refused
from tests.support.control import approved, asked, configure, post
from tests.support.faults import failing

BULK_DELETE = "/v1/memories/bulk-delete"


@pytest.fixture
def ask_always(owner):
    configure(owner, write_rules=[{"match": {}, "action": "ask"}])


def on_disk(server, tmp_path, text):
    server.backend.table.compact()
    return any(text.encode() in file.read_bytes() for file in (tmp_path / "data").rglob("*") if file.is_file())


def after_transactions(server, number):
    transactions = count()
    return failing(server.backend.table, "transact", when=lambda _: next(transactions) >= number)


def test_asking_again_files_no_second_approval(api, owner, ask_always):
    assert asked(post(api, "salt")) == asked(post(api, "salt")) != asked(post(api, "salt", metadata={"a": 1}))
    assert len(ok(owner.get("/v1/approvals?status=pending"))["data"]) == 2


def test_an_approval_belongs_to_the_key_that_asked(api, owner, ask_always):
    approval_id, other = approved(owner, post(api, "salt")), owner.new_key()
    refused(post(other, "salt", approval_id=approval_id), 409, "approval_unknown")
    refused(other.get(f"/v1/approvals/{approval_id}"), 404)
    assert ok(other.get("/v1/approvals"))["data"] == []
    api.accept("salt", approval_id=approval_id)


def test_racing_requests_use_an_approval_once(api, owner, ask_always):
    approval_id = approved(owner, post(api, "salt", dedupe=False))
    with ThreadPoolExecutor(8) as pool:
        responses = pool.map(lambda _: post(api, "salt", dedupe=False, approval_id=approval_id), range(8))
    assert sorted(response.status_code for response in responses) == [202] + [409] * 7
    assert len(api.exported()) == 1


@pytest.mark.parametrize("size", [1, 2000], ids=["in the table", "in a blob"])
@pytest.mark.parametrize("ending", ["denied", "expired", "withdrawn"])
def test_an_approval_that_ends_unused_keeps_no_text(server, api, owner, ask_always, tmp_path, ending, size):
    text = "quince jam " * size
    approval_id = approved(owner, post(api, text, scope="ana"))
    shown = ok(owner.get(f"/v1/approvals/{approval_id}"))
    assert shown["subject"]["memories"][0]["content"] == text
    assert on_disk(server, tmp_path, "quince")
    if ending == "denied":
        ok(owner.post(f"/v1/approvals/{approval_id}/deny"))
    elif ending == "expired":
        server.advance(hours=25)
    else:
        withdraw_approvals(server.backend, owner.session["workspace_id"], scopes=[(shown["namespace_ids"][0], "ana")])
    refused(post(api, text, scope="ana", approval_id=approval_id), 409, f"approval_{ending}")
    server.drain()
    assert not on_disk(server, tmp_path, "quince")


def test_redacted_text_reaches_no_file_even_by_way_of_an_approval(server, api, owner, ask_always, tmp_path):
    text = "write to quincejam@example.com"
    approval_id = approved(owner, post(api, text))
    assert not on_disk(server, tmp_path, "quincejam")
    assert api.accept(text, approval_id=approval_id)["redacted"] == ["email"]
    server.drain()
    assert not on_disk(server, tmp_path, "quincejam")


def test_an_approval_that_cannot_be_filed_is_a_503(server, api, owner, ask_always):
    with failing(server.backend.table, "transact"):
        refused(post(api, "salt"), 503, "approval_unavailable")
    assert ok(owner.get("/v1/approvals"))["data"] == api.exported() == []


def test_an_approved_batch_cut_off_halfway_resumes(server, api, owner, ask_always):
    texts = [f"line {number}" for number in range(30)]
    batch = {"memories": [{"content": text, "dedupe": False} for text in texts]}
    batch["approval_id"] = approved(owner, api.post("/v1/memories/batch", json=batch))
    with after_transactions(server, 2):
        refused(api.post("/v1/memories/batch", json=batch), 503)
    assert 0 < len(api.exported()) < 30
    ok(api.post("/v1/memories/batch", json=batch), 202)
    refused(api.post("/v1/memories/batch", json=batch), 409, "approval_used")
    assert [row["content"] for row in api.exported()] == texts


@pytest.mark.parametrize("finisher", ["a retry", "the task"])
def test_a_bulk_delete_cut_off_halfway_is_finished(server, api, owner, finisher):
    batches = ({"memories": [{"content": f"{half} {number}"} for number in range(65)]} for half in "ab")
    ids = [
        each["memory_id"] for batch in batches for each in ok(api.post("/v1/memories/batch", json=batch), 202)["data"]
    ]
    body = {"ids": ids, "approval_id": approved(owner, api.post(BULK_DELETE, json={"ids": ids}))}
    request = {"json": body, "headers": {"Idempotency-Key": "k"}}
    with after_transactions(server, 4):
        refused(api.post(BULK_DELETE, **request), 503, "receipt_unavailable")
    assert 0 < api.memory_count() < 130
    if finisher == "the task":
        server.advance(minutes=1)
        server.drain("bulk_delete")
        assert api.memory_count() == 0
    assert ok(api.post(BULK_DELETE, **request))["deleted"] == 130
    assert len(list(api.every_row("/v1/receipts", action="memory.delete", limit=100))) == 130
    refused(api.post(BULK_DELETE, json=body), 409, "approval_used")


def test_a_bulk_delete_reaches_only_the_callers_namespaces_and_scope(api, owner):
    other = owner.new_key(owner.new_namespace("other")["id"])
    own, *others = (
        each.accept("x", scope=scope)["memory_id"] for each, scope in ((api, "a"), (api, "b"), (other, "a"))
    )
    body = {"ids": [own, *others], "scope": "a"}
    answer = ok(api.post(BULK_DELETE, json=body | {"approval_id": approved(owner, api.post(BULK_DELETE, json=body))}))
    assert (list(answer["receipt_ids"]), answer["not_found"]) == ([own], sorted(others))
    assert owner.memory_count() == 2


def test_a_bulk_delete_takes_own_ids_of_any_length(api, owner):
    body = {"ids": [api.remember("x", memory_id="n" * 128)]}
    approval_id = approved(owner, api.post(BULK_DELETE, json=body))
    assert ok(api.post(BULK_DELETE, json=body | {"approval_id": approval_id}))["deleted"] == 1


@pytest.mark.parametrize("ids", [[], ["x"] * 1001, [7], "x", ["no-such-own-id"]])
def test_a_bulk_delete_takes_one_to_a_thousand_ids(api, ids):
    refused(api.post(BULK_DELETE, json={"ids": ids}), 400, "invalid_request")


def test_the_text_of_a_question_that_was_never_filed_is_soon_deleted(server, api, ask_always, tmp_path):
    filed = asked(post(api, "filed" + " ." * 5000))
    with failing(server.backend.blobs, "put", after_effect=True):
        refused(post(api, "unfiled" + " ." * 5000), 503)
    server.advance(minutes=16)
    server.drain()
    assert [file.name for file in (tmp_path / "data/blobs").rglob("*") if file.is_file()] == [filed]


def test_a_request_whose_duplicate_has_just_used_the_approval_gets_the_same_response(
    api, owner, ask_always, monkeypatch
):
    approval_id, answers = approved(owner, post(api, "salt")), []

    def send():
        answers.append(ok(post(api, "salt", {"idempotency-key": "once"}, approval_id=approval_id), 202))

    def overtaken(*arguments):
        monkeypatch.undo()
        send()
        return require_approval(*arguments)

    monkeypatch.setattr(write_policy, "require_approval", overtaken)
    send()
    twins, own = answers
    assert (own, api.memory_count()) == (twins, 1)
