"""Removes what an erased memory has left: earlier versions, blobs, index entries, approvals, and bytes in files."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from itertools import chain

from counterfoil.common.iterables import group_by
from counterfoil.domain.memories import VERSION_PREFIX, MemoryRecord
from counterfoil.features.context import Services
from counterfoil.features.governance.approvals import withdraw_approvals
from counterfoil.ports.table import Delete, Key, Write
from counterfoil.storage.ingest import PendingEntry, index_task
from counterfoil.storage.memories import blob_folder
from counterfoil.storage.outbox import Task, new_task
from counterfoil.storage.repository import scan_partition
from counterfoil.storage.unit_of_work import commit_groups

_VERSIONS_READ_AT_ONCE = 10


def run_purge_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for workspace_id, its_tasks in group_by(tasks, lambda task: task.workspace_id).items():
        tombstones = purge_memories(services, workspace_id, [task.subject["memory_id"] for task in its_tasks])
        endings = [_ending(services, task, tombstones.get(task.subject["memory_id"])) for task in its_tasks]
        commit_groups(services.table, [[compaction_task(services, workspace_id).put()], *endings])


def purge_memories(services: Services, workspace_id: str, memory_ids: Sequence[str]) -> dict[str, MemoryRecord]:
    """For memories that are gone or redacted; any other is left alone. Returns the tombstones, by id."""
    erased, tombstones = purge_stored_data(services, workspace_id, memory_ids)
    services.index.delete(workspace_id, erased)
    return tombstones


def purge_stored_data(
    services: Services, workspace_id: str, memory_ids: Sequence[str]
) -> tuple[list[str], dict[str, MemoryRecord]]:
    """Those outside the index. Returns the ids of the memories that are erased, and the tombstones among them."""
    held = {each: found.record for each, found in services.store.memories.get_many(workspace_id, memory_ids).items()}
    tombstones = {memory.id: memory for memory in held.values() if memory.lifecycle == "redacted"}
    erased = [each for each in dict.fromkeys(memory_ids) if each in tombstones or each not in held]
    versions = services.gather(
        *(partial(_erased_versions, services, workspace_id, each, tombstones.get(each)) for each in erased)
    )
    commit_groups(services.table, [[Delete(key)] for keys in versions for key in keys])
    services.gather(*(partial(services.blobs.delete_folder, blob_folder(workspace_id, each)) for each in erased))
    withdraw_approvals(services, workspace_id, memory_ids=erased)
    return erased, tombstones


def compaction_task(services: Services, workspace_id: str) -> Task:
    return new_task("scrub", workspace_id, services.now())


def compact(services: Services) -> None:
    """Overwrites what deleted items and entries have left in the stores' own files."""
    services.table.compact()
    services.index.compact()


def _erased_versions(
    services: Services, workspace_id: str, memory_id: str, tombstone: MemoryRecord | None
) -> list[Key]:
    items = scan_partition(services.table, MemoryRecord.partition_of(workspace_id, memory_id), prefix=VERSION_PREFIX)
    last = MemoryRecord.version_key(workspace_id, memory_id, tombstone.erased_through) if tombstone else None
    return [item.key for item in items if last is None or item.key <= last]


def _ending(services: Services, task: Task, tombstone: MemoryRecord | None) -> list[Write]:
    lag = services.index.lag_seconds
    if lag and "again" not in task.subject:
        # Such an index deletes only what it shows, and an entry may still have been on its way.
        return task.postpone(services.now() + timedelta(seconds=2 * lag), subject=task.subject | {"again": "yes"})
    if tombstone:
        return [task.finish(), index_task(tombstone).put()]
    return [task.finish(), Delete(PendingEntry.key_for(task.workspace_id, task.subject["memory_id"]))]


def run_compaction_tasks(services: Services, tasks: Sequence[Task]) -> None:
    compact(services)
    commit_groups(services.table, [[Delete(task.key)] for task in tasks])


def run_unindex_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        services.index.delete(task.workspace_id, task.subject["memory_ids"].split())
    scrubbing = [compaction_task(services, tasks[0].workspace_id).put()]
    commit_groups(services.table, [scrubbing, *(_afterwards(services, task) for task in tasks)])


def _afterwards(services: Services, task: Task) -> list[Write]:
    """An entry written just before the delete cannot be removed until it shows, so a lagging index is asked twice."""
    lag = timedelta(seconds=2 * services.index.lag_seconds)
    if not lag or "again" in task.subject:
        return [task.finish()]
    return task.postpone(services.now() + lag, subject=task.subject | {"again": "yes"})


def run_orphan_blob_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        if not _is_in_use(services, task):
            services.blobs.delete(task.subject["blob"])
        commit_groups(services.table, [[task.finish()]])


def _is_in_use(services: Services, task: Task) -> bool:
    """The current version is read first: an update moves it among the earlier ones in one transaction."""
    key = MemoryRecord.key_for(task.workspace_id, task.subject["memory_id"])
    current = services.table.get(key)
    earlier = scan_partition(
        services.table, key.partition, prefix=VERSION_PREFIX, descending=True, step=_VERSIONS_READ_AT_ONCE
    )
    versions = map(MemoryRecord.of, chain([current] if current else [], earlier))
    return any(version.content_blob == task.subject["blob"] for version in versions)
