"""Seals receipts into their workspace's log."""

from collections.abc import Iterable, Sequence

from counterfoil.receipts.sealing import seal
from counterfoil.storage.tasks import Task
from counterfoil.workers import Worker


def by_workspace(tasks: Sequence[Task]) -> Iterable[Sequence[Task]]:
    batches: dict[str, list[Task]] = {}
    for task in sorted(tasks, key=lambda task: task.id):
        batches.setdefault(task.workspace_id, []).append(task)
    return batches.values()


# Every search leaves a receipt. With a rest, many share one signature and two commits.
WORKER = Worker(seal, by_workspace, rest_seconds=0.5)
