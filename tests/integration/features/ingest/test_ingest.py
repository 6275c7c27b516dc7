from counterfoil.features.ingest.pipeline import IngestBatch
from testkit.client import ok, refused
from tests.support.faults import failing


def test_a_pending_memory_is_readable_and_exported_but_not_listed_or_found(server, api):
    accepted = api.accept("walnut ledger")
    assert api.memory(accepted["memory_id"])["status"] == "pending"
    assert (len(api.exported()), api.listed(), api.found("walnut")) == (1, [], [])
    assert api.job(accepted)["poll_after_ms"] > 0
    server.drain()
    assert api.listed() == api.found("walnut") == [accepted["memory_id"]]


def test_a_memory_deleted_while_queued_stays_deleted(server, api):
    accepted = api.accept("walnut ledger")
    ok(api.delete(f"/v1/memories/{accepted['memory_id']}"))
    server.advance(minutes=16)
    ok(api.post(f"/v1/ingest/{accepted['job_id']}/retry"), 202)
    server.drain()
    refused(api.get(f"/v1/memories/{accepted['memory_id']}"), 404)
    assert api.listed() == api.listed(q="walnut") == api.found("walnut") == []


def test_a_late_stage_does_not_undo_a_delete(server, api):
    accepted = api.accept("walnut ledger")
    late = IngestBatch(server.backend, server.backend.store.outbox.due("ingest", server.now(), 10))
    late.extract()
    late.chunk()
    late.embed_some()
    ok(api.delete(f"/v1/memories/{accepted['memory_id']}"))
    server.drain()
    late.index()
    assert not late.confirm()
    assert api.listed() == api.found("walnut") == []


def test_an_outage_is_waited_out(server, api):
    accepted = api.accept("walnut ledger")
    with failing(server.backend.index, "upsert"):
        server.drain()
    assert (api.job(accepted)["stage"], api.job(accepted)["terminal"]) == ("indexing", False)
    server.advance(seconds=2)
    server.drain()
    assert (api.job(accepted)["stage"], api.job(accepted)["attempts"]) == ("done", 2)


def test_a_job_that_keeps_failing_names_its_stage_and_can_be_retried(start_server):
    server = start_server(ingest_attempts=2)
    api = server.new_workspace().client()
    accepted = api.accept("walnut ledger")
    with failing(server.backend.embedder, "embed_passages"):
        for _ in range(2):
            server.drain()
            server.advance(seconds=5)
    job = api.job(accepted)
    assert (job["stage"], job["failed_stage"], job["failure_reason"]) == ("failed", "embedding", "An injected outage.")
    assert api.memory(accepted["memory_id"])["status"] == "failed"
    assert ok(api.post(f"/v1/ingest/{accepted['job_id']}/retry"), 202)["stage"] == "queued"
    server.drain()
    assert api.found("walnut") == [accepted["memory_id"]]
    assert (api.job(accepted)["failed_stage"], api.memory(accepted["memory_id"])["status"]) == (None, "ready")


def test_one_bad_memory_does_not_fail_its_batch(start_server):
    server = start_server(ingest_attempts=1)
    api = server.new_workspace().client()
    accepted = [api.accept(text) for text in ("before", "poison", "after")]
    with failing(server.backend.embedder, "embed_passages", when=lambda texts: "poison" in texts, error=RuntimeError()):
        server.drain()
    assert [api.job(each)["stage"] for each in accepted] == ["done", "failed", "done"]


def test_a_job_left_for_four_hours_is_stalled(server, api):
    accepted = api.accept("walnut ledger")
    refused(api.post(f"/v1/ingest/{accepted['job_id']}/retry"), 409, "job_not_retryable")
    server.advance(hours=4, seconds=1)
    assert (api.job(accepted)["stalled"], api.job(accepted)["poll_after_ms"]) == (True, None)
    assert not ok(api.post(f"/v1/ingest/{accepted['job_id']}/retry"), 202)["stalled"]
