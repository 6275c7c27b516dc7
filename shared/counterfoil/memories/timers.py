"""The tasks that expire a memory, and that erase a deleted one when its retention ends."""

from datetime import datetime

from counterfoil.ids import derived_id
from counterfoil.memories.records import MemoryRecord
from counterfoil.storage.items import Delete, Write
from counterfoil.storage.tasks import Task, new_task


def retiming(old: MemoryRecord | None, new: MemoryRecord | None) -> list[Write]:
    had, has = _expiry_task(old), _expiry_task(new)
    writes: list[Write] = []
    if had and had != has:
        writes.append(Delete(had.key))
    if has and had != has:
        writes.append(has.put())
    if new and new.deleted_at and not (old and old.deleted_at):
        writes.append(retention_task(new.workspace_id, new.deleted_at).put())
    return writes


def retention_task(workspace_id: str, due_at: datetime) -> Task:
    """Erases deleted memories whose time is up, and plans the next. Commit one when `retention_days` changes."""
    return new_task("retention", workspace_id, due_at)


def _expiry_task(memory: MemoryRecord | None) -> Task | None:
    if memory is None or memory.expires_at is None or memory.is_forgotten:
        return None
    # Workspaces share the outbox, and two of them may give a memory the same id.
    task_id = derived_id("expiry", memory.workspace_id, memory.id)
    return new_task("expiry", memory.workspace_id, memory.expires_at, memory_id=memory.id).changed(id=task_id)
