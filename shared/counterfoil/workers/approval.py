"""Drops an approval's text: at its expiry, or as soon as it has closed and left a blob behind."""

from collections.abc import Sequence

from counterfoil.control.approvals import finish
from counterfoil.services import Services
from counterfoil.storage.items import Delete
from counterfoil.storage.tasks import Task
from counterfoil.workers import Worker


def run(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        finish(services, task.workspace_id, task.subject["approval_id"], "expired")
        services.table.transact([Delete(task.key)])


WORKER = Worker(run)
