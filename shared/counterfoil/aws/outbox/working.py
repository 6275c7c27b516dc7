"""Runs the tasks that a message or a stream record names."""

from collections.abc import Iterable

from counterfoil.aws.home import AwsHome
from counterfoil.aws.outbox.queues import Queues
from counterfoil.grouping import grouped
from counterfoil.ports import Table
from counterfoil.storage.items import Key
from counterfoil.storage.tasks import Task
from counterfoil.workers import worker_for


def unfinished(table: Table, keys: Iterable[Key]) -> list[Task]:
    """The tasks that still have these keys, oldest first."""
    return [Task.of(item) for item in sorted(table.get_many(keys).values(), key=lambda item: item.key.sort)]


def by_kind(tasks: Iterable[Task]) -> dict[str, list[Task]]:
    return grouped(tasks, lambda task: task.kind)


def work(home: AwsHome, queues: Queues, keys: list[Key]) -> None:
    tasks, now = unfinished(home.table, keys), home.now()
    for kind, due in by_kind(task for task in tasks if task.due_at <= now).items():
        worker = worker_for(kind)
        for batch in worker.batches(due):
            worker.attempt(home, batch)
    # The stream tells only of new tasks, so one that came early or was left in place is sent round again.
    queues.send(unfinished(home.table, [task.key for task in tasks]), least_delay=1)
