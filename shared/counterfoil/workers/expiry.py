"""Deletes memories at their `expires_at`. Reads hide them from that instant, without waiting for this."""

from collections.abc import Sequence

from counterfoil.access.callers import Provenance
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.removal.deleting import soft_deletion
from counterfoil.services import Services
from counterfoil.storage.items import Delete, Write
from counterfoil.storage.records import load_many
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers import Worker, all_together


def run(services: Services, tasks: Sequence[Task]) -> None:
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


WORKER = Worker(run, all_together)
