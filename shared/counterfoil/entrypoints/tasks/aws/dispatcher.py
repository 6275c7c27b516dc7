"""Hand each task to Step Functions, the bus or a queue."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from counterfoil.adapters.aws.backend import AwsBackend
from counterfoil.adapters.aws.metrics import Metric, record_metric
from counterfoil.entrypoints.tasks.aws import executions
from counterfoil.entrypoints.tasks.aws.events import publish
from counterfoil.entrypoints.tasks.aws.queues import Queues, by_kind
from counterfoil.entrypoints.tasks.workers import Worker, all_together
from counterfoil.storage.outbox import TASK_KINDS, Task, TaskKind

SWEEP_GRACE = timedelta(seconds=30)
"""A task that has been due for less than this is most likely on its way already."""

# Far-off tasks are read along with due ones, so a sweep reads deeply only where it has found a backlog.
_SWEEP_LIMITS = (50, 2000)


class Dispatcher:
    """Starts due ingest and event tasks itself, and sends every other task to a queue."""

    def __init__(self, backend: AwsBackend, queues: Queues, *, bus: str, state_machine: str) -> None:
        self._backend = backend
        self._queues = queues
        self._direct = {
            "ingest": Worker(lambda _, tasks: executions.start(backend, state_machine, tasks), executions.batches),
            "event": Worker(lambda _, tasks: publish(backend, bus, tasks), all_together),
        }

    def dispatch(self, tasks: Iterable[Task]) -> None:
        now = self._backend.now()
        queued: list[Task] = []
        for kind, group in by_kind(tasks).items():
            worker = self._direct.get(kind)
            queued += [task for task in group if worker is None or task.due_at > now]
            if worker and (ready := [task for task in group if task.due_at <= now]):
                for batch in worker.batches(ready):
                    worker.attempt(self._backend, batch)
        self._queues.send(queued)

    def sweep(self) -> int:
        """Dispatch the tasks that were lost, or were due too far ahead for a queue, and return how many."""
        now = self._backend.now()
        overdue = [task for kind in TASK_KINDS for task in self._overdue(kind)]
        record_metric(Metric.TASKS_SWEPT, len(overdue))
        record_metric(Metric.OVERDUE_SECONDS, max(((now - task.due_at).total_seconds() for task in overdue), default=0))
        self.dispatch(overdue)
        return len(overdue)

    def _overdue(self, kind: TaskKind) -> Sequence[Task]:
        for limit in _SWEEP_LIMITS:
            tasks = self._backend.store.outbox.due(kind, self._backend.now() - SWEEP_GRACE, limit)
            if len(tasks) < limit:
                break
        return tasks
