"""Find the versions that a memory wrote in a scope before it moved to another, for that scope's erasure."""

from counterfoil.domain.memories import MemoryRecord
from counterfoil.storage.deletions import MoveBackfill
from counterfoil.storage.store import Store

# An update can change the scope, and is recorded as a delete if it also deletes.
_MOVING_ACTIONS = ("memory.update", "memory.delete")
_RECEIPTS_PER_STEP = 200


def versions_in_scope(store: Store, memory: MemoryRecord, scope: str) -> list[MemoryRecord]:
    """Read the earlier versions that were written in this scope and have not been erased, oldest first."""
    earlier = store.memories.earlier_versions(memory.workspace_id, memory.id, after=memory.erased_through)
    return [row.record for row in earlier if row.record.scope == scope and row.record.version < memory.version]


def backfill_moves(store: Store, workspace_id: str) -> bool:
    """Index some of the moves that release 0.1 made, by reading receipts. Return whether any are left to read."""
    progress = store.scope_moves.backfill(workspace_id)
    if progress.list_number == len(_MOVING_ACTIONS):
        return False
    list_name = store.receipts.list_name(workspace_id, action=_MOVING_ACTIONS[progress.list_number])
    batch = next(store.receipts.scan(workspace_id, list_name, after=progress.after, step=_RECEIPTS_PER_STEP), [])
    bodies = [entry.receipt.body for entry in batch if entry.receipt and "version" in entry.receipt.body]
    replaced = store.memories.get_versions(workspace_id, ((body["memory_id"], body["version"] - 1) for body in bodies))
    current = store.memories.get_many(workspace_id, (version.id for version in replaced))
    store.commit_each(
        store.scope_moves.add(version, current[version.id].record) for version in replaced if version.id in current
    )
    if len(batch) == _RECEIPTS_PER_STEP:
        progress = progress.changed(after=batch[-1].key.sort)
    else:
        progress = MoveBackfill(list_number=progress.list_number + 1)
    store.commit(store.scope_moves.save_backfill(workspace_id, progress))
    return progress.list_number < len(_MOVING_ACTIONS)
