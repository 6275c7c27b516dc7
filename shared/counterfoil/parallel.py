"""Network calls side by side, so that they cost one round trip."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

_pool = ThreadPoolExecutor(max_workers=16, thread_name_prefix="parallel")


def begin(call: Callable[[], T]) -> Future[T]:
    return _pool.submit(copy_context().run, call)


def together(*calls: Callable[[], T]) -> list[T]:
    """Each call's result, in order. The first failure is raised."""
    if not calls:
        return []
    first, *others = calls
    futures = [begin(call) for call in others]
    results = [first()]
    for call, future in zip(others, futures, strict=True):
        # Running here what the pool has not started keeps nested use from waiting on itself.
        results.append(call() if future.cancel() else future.result())
    return results
