"""Takes a deleted workspace's memories out of the index, which an operator's command cannot reach in either home."""

from collections.abc import Sequence
from datetime import timedelta

from counterfoil.memories.removal.purging import scrub_task
from counterfoil.services import Services
from counterfoil.storage.items import Write
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers import Worker, all_together


def run(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        services.index.delete(task.workspace_id, task.subject["memory_ids"].split())
    scrubbing = [scrub_task(services, tasks[0].workspace_id).put()]
    commit_groups(services.table, [scrubbing, *(_afterwards(services, task) for task in tasks)])


def _afterwards(services: Services, task: Task) -> list[Write]:
    """An entry written just before the delete cannot be removed until it shows, so a lagging index is asked twice."""
    lag = timedelta(seconds=2 * services.index.lag_seconds)
    if not lag or "again" in task.subject:
        return [task.finish()]
    return task.postpone(services.now() + lag, subject=task.subject | {"again": "yes"})


WORKER = Worker(run, all_together)
