"""All threads share one interpreter, so bulk work delays each step of a search. Here it stands aside for a late one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

_LATE_SECONDS = 0.004
_LONGEST_WAIT_SECONDS = 0.06
# However many searches there are, other work keeps a share of the time.
_LEAST_TURN_SECONDS = 0.005


class _Turn(threading.local):
    ends_at = 0.0


class SearchPriority:
    def __init__(self) -> None:
        self._searches: dict[int, tuple[float, threading.Event]] = {}
        self._turn = _Turn()

    @contextmanager
    def taken(self) -> Iterator[None]:
        thread, ended = threading.get_ident(), threading.Event()
        self._searches[thread] = monotonic(), ended
        try:
            yield
        finally:
            del self._searches[thread]
            ended.set()

    def give(self) -> None:
        """Called where a thread holds no lock that a search needs."""
        now = monotonic()
        if not self._searches or now < self._turn.ends_at or threading.get_ident() in self._searches:
            return
        for began, ended in list(self._searches.values()):
            if now - began > _LATE_SECONDS:
                ended.wait(_LONGEST_WAIT_SECONDS)
                self._turn.ends_at = monotonic() + _LEAST_TURN_SECONDS
                return
