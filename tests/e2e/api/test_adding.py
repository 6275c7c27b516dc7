import hashlib
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from testkit.client import ok, refused


def test_the_first_key_works_on_its_first_call(access):
    api, word = access.client(), uuid.uuid4().hex[:10]
    memory_id = api.add(f"The boiler code is w{word}")
    assert api.found(f"w{word}")[0] == memory_id


def test_a_memory_comes_back_as_it_was_sent(api):
    content = '  Line one\r\n\t"two" \\ é 🦊 <b>left\x00right</b> valve\n'
    fields = {
        "metadata": {"p": 19.99, "big": 1e60, "id": 9007199254740993, "n": 3, "ok": True, "k": "a\x00b", "z": None},
        "source": "notes",
        "scope": "customer-42",
        "path": "projects/a",
        "logic_path": "x.y",
        "bucket": "work",
        "team_id": "t1",
        "memory_type": "episodic",
        "semantic_key": "valve",
        "importance": 0.9,
        "confidence": 0.25,
        "expires_at": "2099-01-01T00:00:00Z",
    }
    [memory_id] = api.add_all([{"content": content, "occurred_at": "2020-05-01T09:00:00+09:00", **fields}])
    memory = api.memory(memory_id)
    assert {name: memory[name] for name in fields} == fields
    assert memory["content"] == content
    assert memory["content_hash"] == hashlib.sha256(content.encode()).hexdigest()
    assert memory["occurred_at"] == "2020-05-01T00:00:00Z"
    assert (memory["status"], memory["lifecycle"], memory["version"]) == ("ready", "active", 1)
    assert abs(datetime.fromisoformat(memory["created_at"]) - datetime.now(UTC)) < timedelta(minutes=5)
    for shown in (memory, ok(api.get("/v1/memories"))["data"][0], api.exported()[0]):
        assert json.dumps(shown["metadata"]) == json.dumps(fields["metadata"])
    assert api.listed(q="valve") == [memory_id]
    assert api.listed(q="a\x00b") == []


def test_a_job_passes_through_every_stage(api):
    accepted = api.accept("Kiln fires on Mondays")
    assert (accepted["duplicate"], accepted["stage"]) == (False, "queued")
    api.wait(accepted)
    job = api.job(accepted)
    assert list(job["stage_timestamps"]) == ["queued", "extracting", "chunking", "embedding", "indexing", "done"]
    assert (job["memory_id"], job["poll_after_ms"], job["stalled"]) == (accepted["memory_id"], None, False)
    refused(api.post(f"/v1/ingest/{job['job_id']}/retry"), 409, "job_not_retryable")


def test_jobs_are_listed_newest_first_and_by_stage(api):
    api.add_all([{"content": "first", "source": "a"}, "second", "third"])
    jobs = list(api.every_row("/v1/ingest", limit=2, stage="done,failed"))
    assert [(job["label"], job["source"]) for job in jobs] == [("third", None), ("second", None), ("first", "a")]
    assert list(api.every_row("/v1/ingest", stage="failed")) == []
    refused(api.get("/v1/ingest", params={"stage": "baking"}), 400, "invalid_stage")


def test_provenance_comes_from_the_credential_and_headers(api, owner):
    forged = {"user_id": "forged", "agent_id": "forged", "app_id": "forged", "run_id": "forged"}
    headers = {"x-agentics-agent": "scout", "x-agentics-run": "run-1"}
    memory = api.memory(api.add("Tyres need air", headers, provenance=forged))
    agent_id = memory["provenance"]["agent_id"]
    real = {"user_id": owner.session["user_id"], "agent_id": agent_id, "app_id": api.id, "run_id": "run-1"}
    assert (memory["provenance"], memory["claimed_provenance"]) == (real, forged)
    by_id = api.accept("Soup wants salt", {"X-Memory-OS-Agent-ID": agent_id})
    assert api.memory(by_id["memory_id"])["provenance"]["agent_id"] == str(uuid.UUID(agent_id))


def test_a_duplicate_has_the_same_text_scope_and_path(api):
    first = api.accept("one lamp")
    again = ok(api.post("/v1/memories", json={"content": "one lamp"}))
    assert (again["duplicate"], again["memory_id"], again["job_id"]) == (True, first["memory_id"], first["job_id"])
    others = [api.accept("one lamp", scope="s"), api.accept("one lamp", dedupe=False)]
    others += ok(api.post("/v1/memories/batch", json={"memories": [{"content": "one lamp", "path": "p"}]}), 202)["data"]
    assert len({each["memory_id"] for each in [first, *others]}) == 4
    ok(api.delete(f"/v1/memories/{first['memory_id']}"))
    assert ok(api.post("/v1/memories", json={"content": "one lamp"}))["memory_id"] == others[1]["memory_id"]


def test_parallel_adds_of_one_text_store_it_once(api):
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda _: api.post("/v1/memories", json={"content": "one lamp only"}), range(16)))
    assert sorted(answer.status_code for answer in answers) == [200] * 15 + [202]
    assert len({answer.json()["memory_id"] for answer in answers}) == len(api.exported()) == api.memory_count() == 1


def test_a_semantic_key_supersedes_its_holder(api):
    old, new = api.add_all([{"content": f"Ada lives in {city}", "semantic_key": "home"} for city in ("Oslo", "Rome")])
    assert api.found("Where does Ada live?") == api.listed() == [new]
    assert (api.memory(old)["lifecycle"], api.memory(old)["superseded_by"]) == ("superseded", new)


def test_a_batch_answers_in_order_and_a_wrong_item_stops_no_other(api):
    memories = [{"content": "a1"}, {"content": 5}, {"content": "a1"}, {"content": "b2", "namespace": "nowhere"}, 7]
    memories += [{"content": "c3", "metadata": {"k": "x" * 70_000}}, {"content": "d4"}]
    data = ok(api.post("/v1/memories/batch", json={"memories": memories}), 202)["data"]
    codes = [each["error"]["code"] if "error" in each else each["duplicate"] for each in data]
    assert codes == [
        False,
        "invalid_request",
        True,
        "namespace_not_found",
        "invalid_request",
        "metadata_too_large",
        False,
    ]
    assert data[2]["memory_id"] == data[0]["memory_id"]
    assert [row["content"] for row in api.exported()] == ["a1", "d4"]


@pytest.mark.parametrize("count", [0, 101])
def test_a_batch_takes_1_to_100(api, count):
    error = refused(api.post("/v1/memories/batch", json={"memories": [{"content": "x"}] * count}), 400)
    assert error["details"]["field"] == "memories"


@pytest.mark.parametrize(
    ("path", "body", "other"),
    [
        ("/v1/memories", {"content": "once", "dedupe": False}, {"content": "twice"}),
        ("/v1/memories/batch", {"memories": [{"content": "once", "dedupe": False}]}, {"memories": [{"content": "x"}]}),
    ],
)
def test_an_idempotency_key_replays_the_first_answer(api, path, body, other):
    headers = {"Idempotency-Key": "k1"}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: ok(api.post(path, json=body, headers=headers), 202), range(4)))
    assert answers == [answers[0]] * 4
    refused(api.post(path, json=other, headers=headers), 409, "idempotency_conflict")
    assert len(api.exported()) == 1


def test_an_idempotency_key_works_on_other_writes(api, owner):
    headers = {"Idempotency-Key": uuid.uuid4().hex}
    path = f"/v1/memories/{api.accept('short-lived')['memory_id']}"
    assert ok(api.delete(path, headers=headers)) == ok(api.delete(path, headers=headers))
    keys = [ok(owner.post("/v1/keys", json={"name": "once"}, headers=headers), 201) for _ in range(2)]
    assert keys[0] == keys[1]
