"""Overwrites what purges have left in the stores' own files. One pass serves every purge before it."""

from collections.abc import Sequence

from counterfoil.memories.removal.purging import scrub
from counterfoil.services import Services
from counterfoil.storage.items import Delete
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers import Worker, all_together


def run(services: Services, tasks: Sequence[Task]) -> None:
    scrub(services)
    commit_groups(services.table, [[Delete(task.key)] for task in tasks])


# A scrub rewrites whole files while writes wait, so the larger they are, the more purges it lets gather.
WORKER = Worker(run, all_together, rest_seconds=1, rest_per_second_worked=10)
