"""The logger, the `Server-Timing` header's timers, and CloudWatch metrics. Log ids, never content or secrets."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from time import perf_counter

from aws_lambda_powertools import Logger, single_metric
from aws_lambda_powertools.metrics import MetricUnit

METRICS_NAMESPACE = "Counterfoil"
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


class Metric(StrEnum):
    """The custom metrics. The stack's alarms and dashboard read them by these names."""

    EMBEDDING_THROTTLES = "EmbeddingThrottles"
    OVERDUE_SECONDS = "OverdueSeconds"
    TASKS_SWEPT = "TasksSwept"


def record_metric(metric: Metric, value: float) -> None:
    """Emit a value. Its one dimension is `service`, which the stack sets to its own name."""
    unit = MetricUnit.Seconds if metric is Metric.OVERDUE_SECONDS else MetricUnit.Count
    with single_metric(metric.value, unit, value, namespace=METRICS_NAMESPACE):
        pass
