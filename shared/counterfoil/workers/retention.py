"""Erases deleted memories once they can no longer be restored, oldest first."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from counterfoil.access.callers import Provenance
from counterfoil.access.records import Workspace
from counterfoil.memories.pointers import deleted_listing
from counterfoil.memories.removal.erasing import hard_deletions
from counterfoil.memories.store import load_memories
from counterfoil.memories.timers import retention_task
from counterfoil.services import Services
from counterfoil.storage.items import Delete
from counterfoil.storage.records import load
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups, retrying
from counterfoil.workers import Worker, by_workspace

_READ_AT_ONCE = 12
_STEPS_PER_TURN = 50


def run(services: Services, tasks: Sequence[Task]) -> None:
    for _ in range(_STEPS_PER_TURN):
        if not retrying(partial(_erase_some, services, tasks[0].workspace_id)):
            commit_groups(services.table, [[Delete(task.key)] for task in tasks])
            return


def _erase_some(services: Services, workspace_id: str) -> bool:
    """Returns whether more may be due."""
    table, now = services.table, services.now()
    workspace = load(table, Workspace, Workspace.key_for(workspace_id))
    oldest = table.query(deleted_listing(workspace_id), limit=_READ_AT_ONCE)
    if workspace is None or not oldest:
        return False
    kept_for = timedelta(days=workspace.record.retention_days)
    memories = load_memories(table, workspace_id, [pointer.body for pointer in oldest]).values()
    ends = [(each.record.deleted_at + kept_for, each) for each in memories if each.record.deleted_at]
    if due := [memory for end, memory in ends if end <= now]:
        table.transact(hard_deletions(due, Provenance(), now, cause="retention")[1])
    elif ends:
        # With a fixed id, planning for the same moment again adds no second task.
        table.transact([retention_task(workspace_id, min(end for end, _ in ends)).changed(id=workspace_id).put()])
        return False
    return True


WORKER = Worker(run, by_workspace, rest_seconds=1)
