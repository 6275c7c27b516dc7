import pytest

from testkit.client import ok, refused


@pytest.mark.parametrize(("path", "params"), [("", {}), ("", {"q": "note"}), ("/export", {})])
def test_paging_skips_and_repeats_nothing_when_times_are_equal(server, api, path, params):
    server.freeze()
    seven = [api.accept(f"note {number}")["memory_id"] for number in range(7)]
    server.drain()
    seen = []
    for row in api.every_row(f"/v1/memories{path}", limit=2, **params):
        seen.append(row["id"])
        if len(seen) == 2:
            api.accept("one more note")
            server.drain()
    assert [seen.count(memory_id) for memory_id in seven] == [1] * 7


def test_pages_by_number_close_up_at_once_over_deletes_that_the_index_has_not_seen(server, api):
    ids = [api.accept(f"note {number}")["memory_id"] for number in range(9)][::-1]
    server.drain()
    for memory_id in (ids.pop(0), ids.pop(3)):
        ok(api.delete(f"/v1/memories/{memory_id}"))
    assert [memory_id for page in (1, 2, 3) for memory_id in api.listed(page=page, limit=3)] == ids


def test_an_expired_memory_is_hidden_and_is_no_duplicate(server, api):
    memory_id = api.accept("gate opens at six", expires_at="2090-01-01")["memory_id"]
    server.drain()
    server.advance(days=366 * 80)
    refused(api.get(f"/v1/memories/{memory_id}"), 404)
    assert api.listed() == api.listed(q="gate") == api.found("gate") == api.exported() == []
    assert not api.accept("gate opens at six")["duplicate"]


def test_an_idempotency_key_is_free_again_after_a_day(server, api):
    first = api.accept("first", {"Idempotency-Key": "k"})
    server.advance(hours=24, seconds=1)
    assert api.accept("second", {"Idempotency-Key": "k"}) != first


def test_a_session_ends_after_a_week(server, owner):
    server.advance(days=7, seconds=1)
    refused(owner.get("/v1/session"), 401, "session_expired")
