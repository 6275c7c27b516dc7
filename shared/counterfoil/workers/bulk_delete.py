"""Finishes a bulk delete whose request did not."""

from collections.abc import Sequence

from counterfoil.control.bulk_delete import carry_out
from counterfoil.services import Services
from counterfoil.storage.items import Delete
from counterfoil.storage.tasks import Task
from counterfoil.workers import Worker


def run(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        if carry_out(services, task.workspace_id, task.subject["approval_id"]):
            services.table.transact([Delete(task.key)])


WORKER = Worker(run)
