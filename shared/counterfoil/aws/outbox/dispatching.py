"""Hands each task to Step Functions, the bus or a queue."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from counterfoil.aws.home import AwsHome
from counterfoil.aws.ingest import executions
from counterfoil.aws.metrics import Figure, record
from counterfoil.aws.outbox.bus import publish
from counterfoil.aws.outbox.queues import Queues
from counterfoil.aws.outbox.working import by_kind
from counterfoil.storage.tasks import Task, due
from counterfoil.workers import Worker, all_together, kinds

SWEEP_GRACE = timedelta(seconds=30)
"""A task that has been due for less than this is most likely on its way already."""

# Far-off tasks are read along with due ones, so a sweep reads deeply only where it has found a backlog.
_SWEEP_LIMITS = (50, 2000)


class Dispatcher:
    def __init__(self, home: AwsHome, queues: Queues, *, bus: str, state_machine: str) -> None:
        self._home = home
        self._queues = queues
        self._own = {
            "ingest": Worker(lambda _, tasks: executions.start(home, state_machine, tasks), executions.batches),
            "event": Worker(lambda _, tasks: publish(home, bus, tasks), all_together),
        }

    def dispatch(self, tasks: Iterable[Task]) -> None:
        now = self._home.now()
        queued: list[Task] = []
        for kind, group in by_kind(tasks).items():
            worker = self._own.get(kind)
            queued += [task for task in group if worker is None or task.due_at > now]
            if worker and (ready := [task for task in group if task.due_at <= now]):
                for batch in worker.batches(ready):
                    worker.attempt(self._home, batch)
        self._queues.send(queued)

    def sweep(self) -> int:
        """Dispatches what was lost on its way, or was due too far ahead for a queue. Returns how many that was."""
        now = self._home.now()
        overdue = [task for kind in kinds() for task in self._overdue(kind)]
        record(Figure.TASKS_SWEPT, len(overdue))
        record(Figure.OVERDUE_SECONDS, max(((now - task.due_at).total_seconds() for task in overdue), default=0))
        self.dispatch(overdue)
        return len(overdue)

    def _overdue(self, kind: str) -> Sequence[Task]:
        for limit in _SWEEP_LIMITS:
            tasks = due(self._home.table, kind, self._home.now() - SWEEP_GRACE, limit)
            if len(tasks) < limit:
                break
        return tasks
