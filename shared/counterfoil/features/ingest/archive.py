"""Indexes a memory's earlier versions, so that a search `as_of` an earlier time finds them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from time import monotonic
from typing import NamedTuple

from counterfoil.common.iterables import chunks
from counterfoil.domain.filters import EARLIER, tag, time_tag
from counterfoil.domain.memories import VERSION_PREFIX, MemoryRecord
from counterfoil.domain.text.passages import split_passages
from counterfoil.features.context import Services
from counterfoil.features.search.as_of import earlier_entry_id, placed_like
from counterfoil.features.search.indexing import index_entry
from counterfoil.ports.index import EntryVersion, IndexEntry
from counterfoil.ports.table import Delete, Write
from counterfoil.storage.ingest import purge_task, unarchived_key
from counterfoil.storage.outbox import Task
from counterfoil.storage.repository import scan_partition
from counterfoil.storage.unit_of_work import commit_groups

_CHECKED_AT_ONCE = 10
_SECONDS_PER_TURN = 20


class Earlier(NamedTuple):
    number: int
    replaced_at: datetime
    entry: EntryVersion


def run_archive_tasks(services: Services, tasks: Sequence[Task]) -> None:
    deadline = monotonic() + _SECONDS_PER_TURN
    commit_groups(services.table, [_archive(services, task, deadline) for task in tasks if monotonic() < deadline])


def _archive(services: Services, task: Task, deadline: float) -> list[Write]:
    """The task ends only once the index shows every version, and the memory has not changed meanwhile."""
    workspace_id, memory_id = task.workspace_id, task.subject["memory_id"]
    found = services.store.memories.get(workspace_id, memory_id)
    ending: list[Write] = [task.finish(), Delete(unarchived_key(workspace_id, memory_id))]
    if found is None or found.record.lifecycle == "redacted":
        # An earlier run may have read a text before it was erased, and indexed it after it was purged.
        return [*ending, purge_task(workspace_id, memory_id, services.now()).put()]
    missing = _missing(services, found.record)
    if not missing:
        return [*ending, found.unchanged()]
    for earlier in reversed(missing):
        if kept := services.store.memories.get_version(found.record, earlier.number):
            services.index.upsert([_entry(services, placed_like(found.record, kept), earlier)])
        if monotonic() > deadline:
            break
    lag = services.index.lag_seconds
    return task.postpone(services.now() + timedelta(seconds=lag)) if lag else []


def _missing(services: Services, memory: MemoryRecord) -> list[Earlier]:
    """Newest first. Versions are indexed oldest first, so one that is there vouches for all before it."""
    versions = _active_versions(services, memory)
    missing: list[Earlier] = []
    for some in chunks(versions, _CHECKED_AT_ONCE):
        shown = services.index.confirm([each.entry for each in some])
        missing += [each for each in some if each.entry not in shown]
        if shown:
            break
    return missing


def _active_versions(services: Services, memory: MemoryRecord) -> Iterator[Earlier]:
    """An entry's version rises when its memory moves, so that it is indexed again in the new place."""
    start = MemoryRecord.version_key(memory.workspace_id, memory.id, memory.version)
    items = scan_partition(
        services.table, start.partition, prefix=VERSION_PREFIX, after=start.sort, descending=True, step=_CHECKED_AT_ONCE
    )
    later, moved_in = memory, 0
    for kept in map(MemoryRecord.of, items):
        if (kept.namespace_id, kept.scope) != (memory.namespace_id, memory.scope):
            moved_in = moved_in or later.version
        if kept.lifecycle == "active":
            entry = EntryVersion(memory.workspace_id, earlier_entry_id(kept), max(kept.version, moved_in))
            yield Earlier(kept.version, later.updated_at, entry)
        later = kept


def _entry(services: Services, memory: MemoryRecord, earlier: Earlier) -> IndexEntry:
    text = services.store.memories.text(memory)
    spans = split_passages(text, services.embedder)
    vectors = services.index.vectors(memory.workspace_id, {memory.id: memory.text_version}).get(memory.id, [])
    if len(vectors) != len(spans):
        vectors = services.embedder.embed_passages([text[start:end] for start, end in spans])
    entry = index_entry(memory, text, spans, vectors)
    tags = entry.tags - {tag("lifecycle", "active")} | {
        tag("lifecycle", EARLIER),
        time_tag("replaced", earlier.replaced_at),
    }
    return replace(entry, entry_id=earlier.entry.entry_id, version=earlier.entry.version, tags=tags)
