"""Sends webhooks. A task stands for no one delivery: it says that a webhook's queue may hold something due."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from counterfoil.services import Services
from counterfoil.storage.tasks import Task
from counterfoil.webhooks.queues import Queue
from counterfoil.workers import Worker


def by_webhook(tasks: Sequence[Task]) -> Iterable[Sequence[Task]]:
    grouped = defaultdict(list)
    for task in tasks:
        grouped[task.subject["webhook_id"]].append(task)
    return grouped.values()


def run(services: Services, tasks: Sequence[Task]) -> None:
    for its_tasks in by_webhook(tasks):
        Queue(services, its_tasks).take_turn()


# A receiver that hangs takes one thread, and an idle thread costs nothing.
WORKER = Worker(run, by_webhook, threads=64)
