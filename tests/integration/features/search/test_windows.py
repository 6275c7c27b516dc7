from counterfoil.features.search import search
from testkit.client import ok


def test_a_window_that_was_not_searched_whole_says_so(server, api, monkeypatch):
    oldest = api.remember("The first audit of the kiln and its shelves")
    server.advance(days=1)
    window = {"temporal_axis_mode": "created_at", "until": server.now().isoformat(), "limit": 1}
    for number in range(3):
        api.remember(f"Audit {number}")
    server.drain()

    def recalled(**params):
        answer = ok(api.get("/v1/recall", params=window | params))
        return [row["id"] for row in answer["results"]], answer["degraded"]

    assert recalled(query="audit") == recalled(query="*") == ([oldest], None)
    monkeypatch.setattr(search, "MAX_CANDIDATES", 2)
    assert recalled(query="audit", candidate_count=2) == recalled(query="*") == ([], "window_incomplete")
