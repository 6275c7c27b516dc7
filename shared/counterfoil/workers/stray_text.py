"""Deletes a large text's blob if the write that it was for never committed. No erasure could ever find that one."""

from collections.abc import Sequence
from itertools import chain

from counterfoil.memories.records import VERSION_PREFIX, MemoryRecord
from counterfoil.services import Services
from counterfoil.storage.records import walk
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers import Worker

_VERSIONS_READ_AT_ONCE = 10


def run(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        if not _is_in_use(services, task):
            services.blobs.delete(task.subject["blob"])
        commit_groups(services.table, [[task.finish()]])


def _is_in_use(services: Services, task: Task) -> bool:
    """The current version is read first: an update moves it among the earlier ones in one transaction."""
    key = MemoryRecord.key_for(task.workspace_id, task.subject["memory_id"])
    current = services.table.get(key)
    earlier = walk(services.table, key.partition, prefix=VERSION_PREFIX, descending=True, step=_VERSIONS_READ_AT_ONCE)
    versions = map(MemoryRecord.of, chain([current] if current else [], earlier))
    return any(version.content_blob == task.subject["blob"] for version in versions)


WORKER = Worker(run)
