"""Purge what an erased memory has left: earlier versions, blobs, index entries, approvals, and bytes in files."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from itertools import chain

from counterfoil.common.iterables import group_by
from counterfoil.domain.memories import MemoryRecord
from counterfoil.features.context import Services
from counterfoil.features.governance.approvals import withdraw_approvals
from counterfoil.ports.table import Write
from counterfoil.storage.ingest import index_task
from counterfoil.storage.outbox import Task, new_task


def run_purge_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """Purge erased memories, and schedule a compaction."""
    for workspace_id, its_tasks in group_by(tasks, lambda task: task.workspace_id).items():
        tombstones = purge_memories(services, workspace_id, [task.subject["memory_id"] for task in its_tasks])
        endings = [_finish_purge(services, task, tombstones.get(task.subject["memory_id"])) for task in its_tasks]
        services.store.commit_each([[compaction_task(services, workspace_id).put()], *endings])


def run_compaction_tasks(services: Services, tasks: Sequence[Task]) -> None:
    compact(services)
    services.store.commit_each([task.discard()] for task in tasks)


def run_unindex_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """Remove a deleted workspace's memories from the search index, and schedule a compaction."""
    for task in tasks:
        services.index.delete(task.workspace_id, task.subject["memory_ids"].split())
    compaction = [compaction_task(services, tasks[0].workspace_id).put()]
    endings = [_repeat_after_lag(services, task) or [task.finish()] for task in tasks]
    services.store.commit_each([compaction, *endings])


def run_orphan_blob_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """Delete the blobs of large texts whose memory was never committed."""
    memories = services.store.memories
    for task in tasks:
        if not memories.uses_blob(task.workspace_id, task.subject["memory_id"], task.subject["blob"]):
            memories.delete_text(task.subject["blob"])
        services.store.commit_each([[task.finish()]])


def purge_memories(services: Services, workspace_id: str, memory_ids: Sequence[str]) -> dict[str, MemoryRecord]:
    """Purge those of these memories that are gone or redacted. Return the tombstones, by id."""
    erased_ids, tombstones = purge_stored_data(services, workspace_id, memory_ids)
    services.index.delete(workspace_id, erased_ids)
    return tombstones


def purge_stored_data(
    services: Services, workspace_id: str, memory_ids: Sequence[str]
) -> tuple[list[str], dict[str, MemoryRecord]]:
    """Purge everything but the search index. Return the ids of the erased memories, and the tombstones among them."""
    memories = services.store.memories
    existing = memories.get_many(workspace_id, memory_ids)
    tombstones = {memory_id: row.record for memory_id, row in existing.items() if row.record.lifecycle == "redacted"}
    intact_ids = existing.keys() - tombstones.keys()
    erased_ids = [memory_id for memory_id in dict.fromkeys(memory_ids) if memory_id not in intact_ids]

    def delete_versions(memory_id: str) -> list[Write]:
        through = tombstones[memory_id].erased_through if memory_id in tombstones else None
        return memories.delete_versions(workspace_id, memory_id, through=through)

    deletes = services.gather(*(partial(delete_versions, memory_id) for memory_id in erased_ids))
    services.store.commit_each([delete] for delete in chain.from_iterable(deletes))
    services.gather(*(partial(memories.delete_blobs, workspace_id, memory_id) for memory_id in erased_ids))
    withdraw_approvals(services, workspace_id, memory_ids=erased_ids)
    return erased_ids, tombstones


def compaction_task(services: Services, workspace_id: str) -> Task:
    return new_task("scrub", workspace_id, services.now())


def compact(services: Services) -> None:
    """Overwrite what deleted items and index entries have left in the stores' own files."""
    services.store.compact()
    services.index.compact()


def _finish_purge(services: Services, task: Task, tombstone: MemoryRecord | None) -> list[Write]:
    if repeat := _repeat_after_lag(services, task):
        return repeat
    if tombstone:
        return [task.finish(), index_task(tombstone).put()]
    return [task.finish(), services.store.pending_index.remove(task.workspace_id, task.subject["memory_id"])]


def _repeat_after_lag(services: Services, task: Task) -> list[Write]:
    """Schedule one second run if the index lags: it deletes only what it shows, and an entry may be on its way."""
    lag = services.index.lag_seconds
    if not lag or "again" in task.subject:
        return []
    return task.postpone(services.now() + timedelta(seconds=2 * lag), subject=task.subject | {"again": "yes"})
