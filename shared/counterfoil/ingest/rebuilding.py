"""Rebuilds the index from the table."""

from collections.abc import Iterator

from counterfoil.access.catalog import read_catalog
from counterfoil.access.records import WORKSPACE_DIRECTORY
from counterfoil.ingest.jobs import index_task
from counterfoil.ingest.pipeline import batches
from counterfoil.memories.pointers import listing
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import walk_memories
from counterfoil.services import Services
from counterfoil.storage.records import walk
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers.ingest import run


def every_memory(services: Services) -> Iterator[MemoryRecord]:
    for workspace in walk(services.table, WORKSPACE_DIRECTORY):
        workspace_id = workspace.key.sort
        for namespace_id in read_catalog(services.table, workspace_id):
            listings = [listing(workspace_id, namespace_id, retired=retired) for retired in (False, True)]
            yield from walk_memories(services, workspace_id, listings, after=None, descending=False, step=200)


def rebuild_in_place(services: Services) -> None:
    """Indexes every memory before returning. What fails is left in the outbox, to be tried again."""
    for batch in batches(index_task(memory) for memory in every_memory(services)):
        commit_groups(services.table, [[task.put()] for task in batch])
        run(services, batch)
