"""Sends webhooks. A task stands for no one delivery: it says that a webhook's queue may hold something due."""

from collections.abc import Iterable, Sequence

from counterfoil.grouping import grouped
from counterfoil.services import Services
from counterfoil.storage.tasks import Task
from counterfoil.webhooks.queues import Queue
from counterfoil.workers import Worker


def by_webhook(tasks: Sequence[Task]) -> Iterable[Sequence[Task]]:
    return grouped(tasks, lambda task: task.subject["webhook_id"]).values()


def run(services: Services, tasks: Sequence[Task]) -> None:
    for its_tasks in by_webhook(tasks):
        Queue(services, its_tasks).take_turn()


# A receiver that hangs takes one thread, and an idle thread costs nothing.
WORKER = Worker(run, by_webhook, threads=64)
