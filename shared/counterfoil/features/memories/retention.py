"""Delete memories when they expire, and erase deleted ones when their retention ends."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from counterfoil.domain.principal import Provenance
from counterfoil.features.context import Services
from counterfoil.features.memories.changes import plan_hard_deletes, plan_soft_delete
from counterfoil.ports.table import Write
from counterfoil.storage.memories import retention_task
from counterfoil.storage.outbox import Task
from counterfoil.storage.unit_of_work import retry_on_conflict

_BATCH_SIZE = 12
_STEPS_PER_TURN = 50


def run_expiry_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """Soft-delete the memories that have expired."""
    by_memory = {(task.workspace_id, task.subject["memory_id"]): task for task in tasks}
    memories, now = services.store.memories.get_for_tasks(tasks), services.now()

    groups = []
    for ids, task in by_memory.items():
        memory = memories.get(ids)
        writes: list[Write] = []
        if memory and not memory.record.is_forgotten and memory.record.has_expired(now):
            writes = plan_soft_delete(services.store, memory, Provenance(), now, cause="expiry").writes
        # The delete may cancel this very task, and a transaction takes one action per item.
        groups.append([*(write for write in writes if write.key != task.key), task.discard()])
    services.store.commit_each(groups)


def run_retention_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """Erase one workspace's deleted memories whose retention has ended, and schedule the next run."""
    for _ in range(_STEPS_PER_TURN):
        if not retry_on_conflict(partial(_erase_batch, services, tasks[0].workspace_id)):
            services.store.commit_each([task.discard()] for task in tasks)
            return


def _erase_batch(services: Services, workspace_id: str) -> bool:
    """Erase the oldest deleted memories that are due. Return whether more may be."""
    store, now = services.store, services.now()
    workspace = store.workspaces.get(workspace_id)
    oldest_ids = store.memories.oldest_deleted_ids(workspace_id, _BATCH_SIZE)
    if workspace is None or not oldest_ids:
        return False
    kept_for = timedelta(days=workspace.record.retention_days)
    memories = store.memories.get_many(workspace_id, oldest_ids).values()
    ends = [(memory.record.deleted_at + kept_for, memory) for memory in memories if memory.record.deleted_at]
    if due := [memory for end, memory in ends if end <= now]:
        _, writes = plan_hard_deletes(store, due, Provenance(), now, cause="retention")
        store.commit(writes)
    elif ends:
        # With a fixed id, planning for the same moment again adds no second task.
        store.commit(retention_task(workspace_id, min(end for end, _ in ends)).changed(id=workspace_id).put())
        return False
    return True
