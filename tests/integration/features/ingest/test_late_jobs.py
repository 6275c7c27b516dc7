from counterfoil.features.ingest.pipeline import IngestBatch
from testkit.client import ok
from testkit.servers import new_word


def test_a_second_run_that_indexes_after_an_erasure_leaves_nothing(server, api):
    word = new_word()
    memory_id = api.accept(word)["memory_id"]
    late = IngestBatch(server.backend, server.backend.store.outbox.due("ingest", server.now(), 5))
    for step in (late.extract, late.chunk, late.embed_some):
        step()
    server.drain()
    ok(api.delete(f"/v1/memories/{memory_id}", params={"mode": "hard_delete"}))
    server.drain()

    late.index()
    late.confirm()
    server.drain()

    assert word not in server.backend.index.term_dictionary()
