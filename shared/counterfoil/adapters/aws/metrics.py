"""The custom CloudWatch metrics. The stack's alarms and dashboard read them by these names."""

from enum import StrEnum

from aws_lambda_powertools import single_metric
from aws_lambda_powertools.metrics import MetricUnit

NAMESPACE = "Counterfoil"


class Metric(StrEnum):
    EMBEDDING_THROTTLES = "EmbeddingThrottles"
    OVERDUE_SECONDS = "OverdueSeconds"
    TASKS_SWEPT = "TasksSwept"


def record_metric(metric: Metric, value: float) -> None:
    """Emit a value. Its one dimension is `service`, which the stack sets to its own name."""
    unit = MetricUnit.Seconds if metric is Metric.OVERDUE_SECONDS else MetricUnit.Count
    with single_metric(metric.value, unit, value, namespace=NAMESPACE):
        pass
