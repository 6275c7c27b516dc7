"""Delete memories when they expire, and erase deleted ones when their retention ends."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from counterfoil.domain.identity import WorkspaceRecord
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Provenance
from counterfoil.features.context import Services
from counterfoil.features.memories.changes import hard_deletions, soft_deletion
from counterfoil.ports.table import Delete, Write
from counterfoil.storage.memories import deleted_listing, load_memories, retention_task
from counterfoil.storage.outbox import Task
from counterfoil.storage.repository import load, load_many
from counterfoil.storage.unit_of_work import commit_groups, retry_on_conflict

_READ_AT_ONCE = 12
_STEPS_PER_TURN = 50


def run_expiry_tasks(services: Services, tasks: Sequence[Task]) -> None:
    by_memory = {MemoryRecord.key_for(task.workspace_id, task.subject["memory_id"]): task for task in tasks}
    memories, now = load_many(services.table, MemoryRecord, by_memory), services.now()

    groups = []
    for key, task in by_memory.items():
        memory = memories.get(key)
        writes: list[Write] = []
        if memory and not memory.record.is_forgotten and memory.record.has_expired(now):
            writes = soft_deletion(memory, Provenance(), now, cause="expiry").writes
        groups.append([*(write for write in writes if write.key != task.key), Delete(task.key)])
    commit_groups(services.table, groups)


def run_retention_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for _ in range(_STEPS_PER_TURN):
        if not retry_on_conflict(partial(_erase_some, services, tasks[0].workspace_id)):
            commit_groups(services.table, [[Delete(task.key)] for task in tasks])
            return


def _erase_some(services: Services, workspace_id: str) -> bool:
    """Returns whether more may be due."""
    table, now = services.table, services.now()
    workspace = load(table, WorkspaceRecord, WorkspaceRecord.key_for(workspace_id))
    oldest = table.query(deleted_listing(workspace_id), limit=_READ_AT_ONCE)
    if workspace is None or not oldest:
        return False
    kept_for = timedelta(days=workspace.record.retention_days)
    memories = load_memories(table, workspace_id, [pointer.body for pointer in oldest]).values()
    ends = [(each.record.deleted_at + kept_for, each) for each in memories if each.record.deleted_at]
    if due := [memory for end, memory in ends if end <= now]:
        table.transact(hard_deletions(services, due, Provenance(), now, cause="retention")[1])
    elif ends:
        # With a fixed id, planning for the same moment again adds no second task.
        table.transact([retention_task(workspace_id, min(end for end, _ in ends)).changed(id=workspace_id).put()])
        return False
    return True
