"""The Python client against a real server. Each test runs once blocking, and once on an event loop."""

import asyncio
import inspect
import time
from datetime import UTC, datetime

import httpx
import pytest

from counterfoil_client import AsyncCounterfoil, Counterfoil, errors, models
from testkit.client import ok

LARGE_PAGE = b"<html><body><p>The lighthouse keeper logs the tides.</p><!--" + b"x" * 4_600_000 + b"--></body></html>"


class Wire(httpx.HTTPTransport):
    """The real transport, with a queue of faults. A fault takes the request and a way to really send it."""

    def __init__(self):
        super().__init__(verify=False)
        self.faults, self.sent = [], []

    def handle_request(self, request):
        def send():
            response = httpx.HTTPTransport.handle_request(self, request)
            return httpx.Response(response.status_code, headers=response.headers, content=response.read())

        self.sent.append(request)
        return self.faults.pop(0)(send) if self.faults else send()


class OnLoop:
    """Lets the same test drive the asyncio client."""

    def __init__(self, client, runner):
        self.client, self.runner = client, runner

    def __getattr__(self, name):
        async def finished(result):
            return await result if inspect.isawaitable(result) else [row async for row in result]

        return lambda *given, **named: self.runner.run(finished(getattr(self.client, name)(*given, **named)))


def error_response(status, code, details=None, **headers):
    body = {"error": {"code": code, "message": "Injected.", "details": details or {}}}
    return lambda send: httpx.Response(status, json=body, headers={k.replace("_", "-"): v for k, v in headers.items()})


def lost_response(send):
    send()
    raise httpx.ReadError("The response was lost.")


def job_in(**changes):
    return lambda send: httpx.Response(200, json=send().json() | changes)


@pytest.fixture
def wire():
    return Wire()


@pytest.fixture(params=["blocking", "async"])
def connect(request, wire):
    with asyncio.Runner() as runner:
        if request.param == "blocking":
            yield lambda api, **settings: Counterfoil(api.url, api.key, transport=wire, **settings)
        else:
            transport = httpx.MockTransport(wire.handle_request)
            yield lambda api, **more: OnLoop(AsyncCounterfoil(api.url, api.key, transport=transport, **more), runner)


@pytest.fixture
def memory(connect, api):
    return connect(api)


def test_a_memorys_whole_life(connect, new_key):
    memory, scope, then = (
        connect(new_key(require_scope=True), agent="配達 bot"),
        "a/b?c=%&d",
        datetime(2026, 3, 1, tzinfo=UTC),
    )
    added = memory.add("Tyres need air", wait=True, scope=scope, run="会話 1", occurred_at=then, metadata={"n": 2})
    [hit] = memory.search("inflate the wheels", scope=scope, filters={"metadata": {"n": {"in": [2]}}}).hits
    assert (hit.memory_id, hit.occurred_at, hit.provenance.run_id) == (added.memory_id, then, "会話 1")
    assert [row.id for row in memory.iter_memories(scope=scope, agent_id="配達 bot")] == [added.memory_id]

    memory.update_memory(added.memory_id, scope=scope, new_scope="moved", content="Tyres need more air")
    memory.delete_memory(added.memory_id, scope="moved")
    assert memory.restore_memory(added.memory_id, scope="moved").content == "Tyres need more air"
    erasure = memory.erase("moved")
    assert (erasure.erased, memory.get_receipt(erasure.receipt_id).action) == (1, "memory.erase")
    with pytest.raises(errors.NotFound):
        memory.get_memory(added.memory_id, scope="moved")


def test_many_memories_go_in_batches_and_come_back_in_pages(connect, owner, api):
    memory = connect(owner.new_key(api.namespace_id))  # a narrowed key cannot export
    notes = [*(f"Note {number}" for number in range(102)), {"content": " "}]
    *added, refused = memory.add_many(notes, wait=True, idempotency_key="notes")
    assert refused.error.code == "invalid_request"
    ids = [each.memory_id for each in added]
    assert [row.id for row in memory.iter_memories(limit=40)] == ids[::-1]
    assert memory.add_many(notes, idempotency_key="notes") == [*added, refused]
    assert {row.content for row in memory.iter_export_memories(limit=60)} == set(notes[:-1])


def test_a_large_file_goes_through_an_upload_without_the_key(memory, wire, tmp_path):
    (small := tmp_path / "tides.md").write_text("# Tides\n\nHigh water is at noon.")
    assert "noon" in memory.get_memory(memory.import_file(small).memory_id).content
    large = memory.import_file(LARGE_PAGE, filename="log.html", wait=True, idempotency_key="log")
    [put] = [request for request in wire.sent if request.method == "PUT"]
    assert "authorization" not in put.headers
    assert memory.search("lighthouse keeper", k=1).hits[0].memory_id == large.memory_id
    assert memory.import_file(LARGE_PAGE, filename="log.html", idempotency_key="log").memory_id == large.memory_id


def test_a_write_whose_response_is_lost_is_made_once(memory, wire, api):
    wire.faults = [lost_response, error_response(503, "storage_unavailable", retry_after="0")]
    added = memory.add("Said once", dedupe=False, wait=True)
    assert (api.listed(), wire.faults) == ([added.memory_id], [])


def test_retry_after_is_waited_out_and_retries_end(connect, api, wire):
    memory = connect(api, max_retries=1)
    wire.faults, start = [error_response(429, "rate_limited", retry_after="1")], time.monotonic()
    assert memory.search("anything").hits == []
    assert time.monotonic() - start >= 1
    for faults, kind in (
        ([error_response(503, "storage_unavailable", retry_after="0")] * 2, errors.Unavailable),
        ([lost_response] * 2, errors.Unreachable),
        ([error_response(429, "rate_limited", retry_after="3600")], errors.RateLimited),
        ([error_response(429, "rate_limited", {"batch_too_large": True})], errors.RateLimited),
        ([error_response(502, "fetch_failed")], errors.Unavailable),
        ([error_response(423, "tenant_paused")], errors.Paused),
        ([lambda send: httpx.Response(200, html="<h1>A web site</h1>")], errors.CounterfoilError),
    ):
        wire.faults, wire.sent = list(faults), []
        with pytest.raises(kind):
            memory.search("anything")
        assert len(wire.sent) == len(faults)


def test_a_wait_ends_when_the_job_fails_or_time_is_up(memory, wire):
    job_id = memory.add("A note").job_id
    wire.faults = [job_in(stage="failed", terminal=True, failure_reason="The model is gone")]
    with pytest.raises(errors.JobFailed, match="The model is gone"):
        memory.wait(job_id)
    wire.faults = [job_in(stage="queued", terminal=False, poll_after_ms=None)] * 2
    with pytest.raises(errors.WaitTimedOut, match="queued"):
        memory.wait(job_id, timeout=0.05)


def test_an_approval_is_asked_for_and_used(connect, owner, api):
    memory = connect(owner.new_key(api.namespace_id))
    memory.remember("Likes tea", scope="ada")
    with pytest.raises(errors.ApprovalRequired) as asked:
        memory.erase("ada")
    ok(owner.post(f"/v1/approvals/{asked.value.approval_id}/approve"))
    assert memory.erase("ada", approval_id=asked.value.approval_id).erased == 1


def test_mistakes_are_named(memory, connect, api, wire):
    with pytest.raises(errors.InvalidRequest) as refused:
        memory.search("anything", k=0)
    assert (refused.value.status, refused.value.code, refused.value.details["field"]) == (400, "invalid_request", "k")
    with pytest.raises(errors.NotFound):
        memory.get_memory("../namespaces")
    wire.sent.clear()
    for call, kind, cause in (
        (lambda: memory.add("A note", scpoe="ada"), TypeError, "scpoe"),
        (lambda: memory.add_many("A note"), TypeError, "list"),
        (lambda: memory.get_memory(""), ValueError, "not an id"),
        (lambda: memory.list_memories(namespace_id=[]), ValueError, "empty list"),
    ):
        with pytest.raises(kind, match=cause):
            call()
    assert wire.sent == []
    api.key = "ak_wrong"
    with pytest.raises(errors.Unauthenticated):
        connect(api).search("anything")


def test_the_asyncio_client_runs_calls_together_and_the_blocking_one_works_in_a_loop(api, connected):
    async def main():
        async with AsyncCounterfoil() as memory:
            added = await asyncio.gather(*(memory.add(f"Note {number}", wait=True) for number in range(4)))
        with Counterfoil() as blocking:
            assert {row.id for row in blocking.iter_memories(limit=3)} == {each.memory_id for each in added}
            assert isinstance(blocking.get_log(), models.LogView)

    asyncio.run(main())
