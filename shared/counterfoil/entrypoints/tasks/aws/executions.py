"""Start executions of the ingest state machine, and define the state that they pass from step to step."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from counterfoil.adapters.aws.backend import AwsBackend
from counterfoil.adapters.aws.outages import outage_as
from counterfoil.domain.ids import ordered_id
from counterfoil.features.ingest import pipeline
from counterfoil.ports.table import Key
from counterfoil.storage.outbox import Task

TIME_LIMIT = timedelta(minutes=30)
LEASE = TIME_LIMIT + timedelta(minutes=5)
"""An execution claims a task by moving it this far ahead. It falls due again only if the execution is lost."""

ALONE = "alone"
"""In the subject of a task whose batch failed for a reason that may be one memory's fault."""


class Execution(BaseModel):
    """An execution's state. It holds only ids, because Step Functions keeps every state in its history."""

    offered: list[Key]
    """The tasks' keys when the execution started."""
    lease_until: datetime
    next: pipeline.StepName | Literal["fail", "done"] = "extract"
    wait_seconds: int = 0
    stalls: int = 0
    """How often in a row embedding has been throttled before it made any progress."""
    probes: int = 0
    indexed: dict[str, int] = {}
    """By task id, the version of its memory that was sent to the index, or 0 for one that was gone."""

    @property
    def claimed(self) -> list[Key]:
        """The tasks' keys once the execution has claimed them."""
        return [Task.moved_key(key, self.lease_until) for key in self.offered]


def batches(tasks: Sequence[Task]) -> Iterator[Sequence[Task]]:
    """Batch tasks as the pipeline does, except that those marked `ALONE` each get an execution."""
    yield from pipeline.batches(task for task in tasks if ALONE not in task.subject)
    yield from ([task] for task in tasks if ALONE in task.subject)


def start(backend: AwsBackend, state_machine: str, tasks: Sequence[Task]) -> None:
    """Start an execution for these tasks. A second one does no harm, since it finds nothing left to claim."""
    execution = Execution(offered=[task.key for task in tasks], lease_until=backend.now() + LEASE)
    client = backend.client("stepfunctions")
    with outage_as("workflow_unavailable", "Step Functions"), suppress(client.exceptions.ExecutionAlreadyExists):
        client.start_execution(stateMachineArn=state_machine, name=ordered_id(), input=execution.model_dump_json())
