"""Rebuilds the index from the table, by giving every memory an ingest task. It can stop at any point and go on."""

from collections.abc import Callable, Iterator, Sequence

from counterfoil.common.iterables import chunks
from counterfoil.domain.identity import WORKSPACE_DIRECTORY
from counterfoil.domain.records import Record
from counterfoil.features.context import Services
from counterfoil.features.ingest.pipeline import batches, run_ingest_tasks
from counterfoil.ports.table import Delete, Key, Table
from counterfoil.storage.identity import read_catalog
from counterfoil.storage.ingest import index_task
from counterfoil.storage.memories import listing
from counterfoil.storage.outbox import SHARDS, Task, task_partition
from counterfoil.storage.repository import load, scan_partition
from counterfoil.storage.unit_of_work import commit_groups

_KEY = Key("deployment", "rebuild")
_MARK = "rebuild"
_PAGE = 200


class Rebuild(Record):
    """Stands for as long as a rebuild is unfinished."""

    model: str
    from_nothing: bool
    """The index began empty, so it cannot be believed until the rebuild ends."""
    listing: str = ""
    after: str | None = None
    queued: int = 0

    @property
    def key(self) -> Key:
        return _KEY


def unfinished_rebuild(services: Services) -> Rebuild | None:
    found = load(services.table, Rebuild, _KEY)
    return found.record if found and found.record.model == services.embedder.name else None


def begin_rebuild(services: Services, *, from_nothing: bool) -> Rebuild:
    rebuild = Rebuild(model=services.embedder.name, from_nothing=from_nothing)
    services.table.transact([rebuild.put()])
    return rebuild


def end_rebuild(table: Table) -> None:
    table.transact([Delete(_KEY)])


def count_memories(table: Table) -> int:
    return sum(1 for partition, *_ in _listings(table) for _ in scan_partition(table, partition, step=1000))


def queue_pages(services: Services, rebuild: Rebuild) -> Iterator[tuple[Sequence[Task], int]]:
    """Each page of tasks, once committed, with how many have been so far. Asking for the next one saves the place."""
    table, queued = services.table, rebuild.queued
    for partition, workspace_id, namespace_id, retired in _listings(table):
        if partition < rebuild.listing:
            continue
        after = rebuild.after if partition == rebuild.listing else None
        memories = services.store.memories.scan(workspace_id, [namespace_id], retired=retired, after=after, step=_PAGE)
        for page in chunks(memories, _PAGE):
            tasks = [_marked(services, index_task(memory)) for memory in page]
            commit_groups(table, [[task.put()] for task in tasks])
            queued += len(tasks)
            yield tasks, queued
            table.transact([rebuild.changed(listing=partition, after=page[-1].position, queued=queued).put()])


def backlog(table: Table) -> list[Task]:
    """The rebuild's tasks that have not ended."""
    items = (
        item for shard in range(SHARDS) for item in scan_partition(table, task_partition("ingest", shard), step=1000)
    )
    return [task for task in map(Task.of, items) if _MARK in task.subject]


def rebuild_in_place(services: Services, rebuild: Rebuild, report: Callable[[int], object] = lambda done: None) -> None:
    """Does the work on this thread. What fails is left in the outbox, to be tried again."""
    for batch in batches(backlog(services.table)):
        run_ingest_tasks(services, batch)
    for tasks, queued in queue_pages(services, rebuild):
        for batch in batches(tasks):
            run_ingest_tasks(services, batch)
        report(queued)


def _marked(services: Services, task: Task) -> Task:
    return task.changed(due_at=services.now(), subject=task.subject | {_MARK: "yes"})


def _listings(table: Table) -> list[tuple[str, str, str, bool]]:
    """Every namespace's lists of memories, each with its workspace's id, in a fixed order."""
    return sorted(
        (listing(workspace.key.sort, namespace_id, retired=retired), workspace.key.sort, namespace_id, retired)
        for workspace in scan_partition(table, WORKSPACE_DIRECTORY)
        for namespace_id in read_catalog(table, workspace.key.sort)
        for retired in (False, True)
    )
