"""Removes what an erased memory has left: earlier versions, blobs, index entries, approvals, and bytes in files."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from counterfoil.control.approvals import withdraw
from counterfoil.grouping import grouped
from counterfoil.ingest.jobs import index_task
from counterfoil.memories.records import VERSION_PREFIX, MemoryRecord
from counterfoil.memories.store import load_memories
from counterfoil.memories.texts import blob_folder
from counterfoil.search.recent import RecentEntry
from counterfoil.services import Services
from counterfoil.storage.items import Delete, Key, Write
from counterfoil.storage.records import walk
from counterfoil.storage.tasks import Task, new_task
from counterfoil.storage.transactions import commit_groups


def purge(services: Services, tasks: Sequence[Task]) -> None:
    for workspace_id, its_tasks in grouped(tasks, lambda task: task.workspace_id).items():
        tombstones = remove_remains(services, workspace_id, [task.subject["memory_id"] for task in its_tasks])
        endings = [_ending(services, task, tombstones.get(task.subject["memory_id"])) for task in its_tasks]
        commit_groups(services.table, [[scrub_task(services, workspace_id).put()], *endings])


def remove_remains(services: Services, workspace_id: str, memory_ids: Sequence[str]) -> dict[str, MemoryRecord]:
    """For memories that are gone or redacted; any other is left alone. Returns the tombstones, by id."""
    erased, tombstones = remove_stored_remains(services, workspace_id, memory_ids)
    services.index.delete(workspace_id, erased)
    return tombstones


def remove_stored_remains(
    services: Services, workspace_id: str, memory_ids: Sequence[str]
) -> tuple[list[str], dict[str, MemoryRecord]]:
    """Those outside the index. Returns the ids of the memories that are erased, and the tombstones among them."""
    held = {each: found.record for each, found in load_memories(services.table, workspace_id, memory_ids).items()}
    tombstones = {memory.id: memory for memory in held.values() if memory.lifecycle == "redacted"}
    erased = [each for each in dict.fromkeys(memory_ids) if each in tombstones or each not in held]
    versions = services.together(
        *(partial(_erased_versions, services, workspace_id, each, tombstones.get(each)) for each in erased)
    )
    commit_groups(services.table, [[Delete(key)] for keys in versions for key in keys])
    services.together(*(partial(services.blobs.delete_folder, blob_folder(workspace_id, each)) for each in erased))
    withdraw(services, workspace_id, memory_ids=erased)
    return erased, tombstones


def scrub_task(services: Services, workspace_id: str) -> Task:
    return new_task("scrub", workspace_id, services.now())


def scrub(services: Services) -> None:
    """Overwrites what deleted items and entries have left in the stores' own files."""
    services.table.scrub()
    services.index.scrub()


def _erased_versions(
    services: Services, workspace_id: str, memory_id: str, tombstone: MemoryRecord | None
) -> list[Key]:
    items = walk(services.table, MemoryRecord.partition_of(workspace_id, memory_id), prefix=VERSION_PREFIX)
    last = MemoryRecord.version_key(workspace_id, memory_id, tombstone.erased_through) if tombstone else None
    return [item.key for item in items if last is None or item.key <= last]


def _ending(services: Services, task: Task, tombstone: MemoryRecord | None) -> list[Write]:
    lag = services.index.lag_seconds
    if lag and "again" not in task.subject:
        # Such an index deletes only what it shows, and an entry may still have been on its way.
        return task.postpone(services.now() + timedelta(seconds=2 * lag), subject=task.subject | {"again": "yes"})
    if tombstone:
        return [task.finish(), index_task(tombstone).put()]
    return [task.finish(), Delete(RecentEntry.key_for(task.workspace_id, task.subject["memory_id"]))]
