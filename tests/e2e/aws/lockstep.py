"""Counts the network calls that one piece of work makes in sequence."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from unittest.mock import patch

from urllib3 import HTTPConnectionPool

_QUIET_SECONDS = 0.25


def rounds_of(work: Callable[[], object]) -> list[list[str]]:
    """Holds every call until all have ended or are waiting, and then lets those that wait go as one round.

    boto3 and opensearch-py both call through urllib3. A slow machine can split a round, and can never join two.
    """
    changed = threading.Condition()
    rounds: list[list[str]] = []
    waiting: list[str] = []
    running = 0
    send = HTTPConnectionPool.urlopen

    def send_in_turn(pool, method, url, *arguments, **options):
        nonlocal running
        target = (options.get("headers") or {}).get("X-Amz-Target", b"").decode().rpartition(".")[2]
        with changed:
            turn = len(rounds)
            waiting.append(target or url.rpartition("/")[2])
            changed.notify_all()
            changed.wait_for(lambda: len(rounds) > turn)
        try:
            return send(pool, method, url, *arguments, **options)
        finally:
            with changed:
                running -= 1
                changed.notify_all()

    with patch.object(HTTPConnectionPool, "urlopen", send_in_turn), ThreadPoolExecutor(1) as thread:
        result = thread.submit(work)
        while not wait([result], timeout=0).done:
            with changed:
                if not changed.wait(_QUIET_SECONDS) and waiting and not running:
                    rounds.append(sorted(waiting))
                    running = len(waiting)
                    waiting.clear()
                    changed.notify_all()
        result.result()
    return rounds
