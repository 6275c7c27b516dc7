"""Finishes deleting a namespace: moves what is left in it, or erases what had been deleted from it."""

from collections.abc import Sequence

from counterfoil.access.namespace_removal import carry_on
from counterfoil.services import Services
from counterfoil.storage.tasks import Task
from counterfoil.workers import Worker


def run(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        carry_on(services, task)


WORKER = Worker(run)
