import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from counterfoil.entrypoints.http.local import search_priority
from counterfoil.entrypoints.http.local.search_priority import SearchPriority


@pytest.fixture
def crossing(monkeypatch):
    """Every search is late at once, and only its end frees whoever waits."""
    monkeypatch.setattr(search_priority, "_LATE_SECONDS", -1)
    monkeypatch.setattr(search_priority, "_LONGEST_WAIT_SECONDS", 600)
    monkeypatch.setattr(search_priority, "_LEAST_TURN_SECONDS", 600)
    return SearchPriority()


def test_other_work_waits_for_a_late_search_and_then_has_its_turn(crossing):
    with ThreadPoolExecutor(1) as worker:
        with crossing.taken():
            waiting = worker.submit(crossing.give)
            with pytest.raises(TimeoutError):
                waiting.result(1)
        waiting.result(60)
        with crossing.taken():
            assert worker.submit(crossing.give).result(60) is None


def test_a_search_waits_for_no_other_search(crossing):
    both = threading.Barrier(2, timeout=60)

    def search():
        with crossing.taken():
            both.wait()
            crossing.give()
            return both.wait()

    with ThreadPoolExecutor(2) as searches:
        assert {each.result(60) for each in [searches.submit(search) for _ in range(2)]} == {0, 1}
