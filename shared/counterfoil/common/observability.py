"""The logger, and the timers behind the `Server-Timing` header. Log ids, never content or secrets."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

from aws_lambda_powertools import Logger

logger = Logger(service="counterfoil", stream=sys.stderr, utc=True)
_durations: ContextVar[defaultdict[str, float] | None] = ContextVar("durations", default=None)


@contextmanager
def timers() -> Iterator[dict[str, float]]:
    """Collect the seconds spent under each `timed` name in the block, and at its end the `total`."""
    durations: defaultdict[str, float] = defaultdict(float)
    token = _durations.set(durations)
    try:
        with timed("total"):
            yield durations
    finally:
        _durations.reset(token)


@contextmanager
def timed(name: str) -> Iterator[None]:
    """Add the block's duration to the named timer, if timers are being collected."""
    started = perf_counter()
    try:
        yield
    finally:
        if (durations := _durations.get()) is not None:
            durations[name] += perf_counter() - started


def server_timing(durations: dict[str, float]) -> str:
    """Format durations as a `Server-Timing` header."""
    return ", ".join(f"{name};dur={seconds * 1000:.3f}" for name, seconds in durations.items())
