import pytest

from counterfoil.domain.identity import RateOverrides
from testkit.client import Client, ok, refused
from tests.support.control import configure, post
from tests.support.faults import failing


@pytest.fixture
def limited(start_server):
    """A server whose clock stands still, and a client of it."""

    def start(**figures):
        server = start_server(rate_limits="on", **figures)
        server.freeze()
        return server, server.new_workspace().client()

    return start


def batch(api, size):
    return api.post("/v1/memories/batch", json={"memories": [{"content": f"{size}: {n}"} for n in range(size)]})


def search(api):
    return api.post("/v1/memories/search", json={"query": "salt"})


def test_a_429_names_its_limit_and_waiting_as_told_helps(limited):
    server, api = limited(rate_writes=1)
    api.accept("salt")
    response = post(api, "air")
    assert "COUNTERFOIL_RATE_WRITES" in refused(response, 429, "rate_limited")["message"]
    assert len(api.exported()) == 1
    server.advance(seconds=int(response.headers["retry-after"]))
    api.accept("air")


def test_a_batch_is_one_request_and_many_writes_and_a_refused_one_costs_no_writes(limited):
    _, api = limited(rate_writes=5, rate_requests=5)
    assert refused(batch(api, 6), 429)["details"]["batch_too_large"]
    ok(batch(api, 3), 202)
    assert not refused(batch(api, 4), 429)["details"]["batch_too_large"]
    ok(batch(api, 2), 202)
    assert len(api.exported()) == 5


def test_searches_are_counted_per_workspace_and_a_refused_one_has_no_receipt(limited):
    server, api = limited(rate_searches=1)
    ok(search(api))
    assert refused(search(api), 429)["details"]["limit_name"] == "searches"
    assert len(ok(api.get("/v1/receipts?action=memory.recall"))["data"]) == 1
    ok(search(server.new_workspace().client()))


def test_an_address_is_counted_with_or_without_a_key_and_across_servers(limited, start_server):
    server, api = limited(rate_requests=2)
    second = start_server(rate_limits="on", rate_requests=2)
    second.backend.now = server.now
    refused(Client(server.url, "ak_wrong").get("/v1/memories"), 401)
    ok(Client(second.url, api.key).get("/v1/memories"))
    response = api.get("/v1/memories", headers={"x-forwarded-for": "192.0.2.1"})
    assert refused(response, 429)["details"]["per"] == "address"
    ok(api.get("/health"))


def test_b_style_calls_have_their_own_figures(limited):
    _, api = limited(rate_b_writes=1, rate_b_reads=1)
    b_style = Client(api.url, x_api_key=api.key)
    assert post(b_style, "salt").is_success
    assert refused(post(b_style, "air"), 429)["details"]["limit_name"] == "b_writes"
    ok(b_style.get("/v1/memories"))
    assert refused(b_style.get("/v1/memories"), 429)["details"]["limit_name"] == "b_reads"
    api.accept("air")


def test_webhook_routes_have_a_lower_limit(limited):
    _, api = limited(rate_webhook_requests=1)
    assert api.get("/v1/webhooks").status_code != 429
    assert refused(api.get("/v1/webhooks"), 429)["details"]["limit_name"] == "webhook_requests"
    ok(api.get("/v1/memories"))


def test_the_operators_override_replaces_the_limit_per_address(limited):
    server, api = limited(rate_requests=1, rate_writes=1)
    workspace = server.backend.store.workspaces.get(ok(api.get("/v1/workspace"))["id"])
    server.backend.table.transact([workspace.update(rate_overrides=RateOverrides(writes=3))])
    assert [post(api, f"note {number}").status_code for number in range(4)] == [202, 202, 202, 429]


def test_a_counter_that_is_down_does_not_stop_a_read(limited):
    server, api = limited()
    with failing(server.backend.table, "add"):
        assert api.listed() == []


def test_a_warm_add_with_limits_on_waits_for_three_table_calls(limited, monkeypatch):
    server, _ = limited()
    access = server.new_workspace()
    api, backend = access.client(), server.backend
    configure(access.owner(), limits={"monthly_actions": 10})
    api.accept("salt")
    trips = 0

    def counted(call):
        def counting(*arguments, **named):
            nonlocal trips
            trips += 1
            return call(*arguments, **named)

        return counting

    def side_by_side(*calls):
        nonlocal trips
        start, ends, results = trips, [], []
        for call in calls:
            trips = start
            results.append(call())
            ends.append(trips)
        trips = max(ends, default=start)
        return results

    for method in ("get_many", "query", "transact", "add"):
        monkeypatch.setattr(backend.table, method, counted(getattr(backend.table, method)))
    monkeypatch.setattr(backend, "gather", side_by_side)
    api.accept("air")
    assert trips == 3
