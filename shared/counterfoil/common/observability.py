"""The logger, and the timers behind the `Server-Timing` header. Log ids, never content or secrets."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

from aws_lambda_powertools import Logger

logger = Logger(service="counterfoil", stream=sys.stderr, utc=True)
_spent: ContextVar[defaultdict[str, float] | None] = ContextVar("spent", default=None)


@contextmanager
def timers() -> Iterator[dict[str, float]]:
    """The seconds spent under each name, and at the end their `total`."""
    spent: defaultdict[str, float] = defaultdict(float)
    timing = _spent.set(spent)
    try:
        with timed("total"):
            yield spent
    finally:
        _spent.reset(timing)


@contextmanager
def timed(name: str) -> Iterator[None]:
    started = perf_counter()
    try:
        yield
    finally:
        if (spent := _spent.get()) is not None:
            spent[name] += perf_counter() - started


def server_timing(spent: dict[str, float]) -> str:
    return ", ".join(f"{name};dur={seconds * 1000:.3f}" for name, seconds in spent.items())
