"""Matches events to webhooks on one machine. On AWS they cross EventBridge first, and a rule calls the same matcher."""

from collections.abc import Sequence

from counterfoil.events import Event
from counterfoil.services import Services
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups
from counterfoil.webhooks.matching import match
from counterfoil.workers import Worker, all_together


def run(services: Services, tasks: Sequence[Task]) -> None:
    match(services, [Event.of(task) for task in tasks])
    commit_groups(services.table, [[task.finish()] for task in tasks])


# Resting lets a stream of writes share one read and one commit.
WORKER = Worker(run, all_together, rest_seconds=0.1)
