"""Reading memories from the table."""

import heapq
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from counterfoil.access.callers import Caller
from counterfoil.errors import NotFound
from counterfoil.memories.records import MemoryRecord
from counterfoil.ports import Table
from counterfoil.services import Services
from counterfoil.storage.items import Item
from counterfoil.storage.records import Stored, load, load_many, walk


def load_memory(table: Table, workspace_id: str, memory_id: str) -> Stored[MemoryRecord] | None:
    return load(table, MemoryRecord, MemoryRecord.key_for(workspace_id, memory_id))


def load_version(table: Table, memory: MemoryRecord, version: int) -> MemoryRecord | None:
    """The memory as it was at this version, unless that has been purged."""
    if version == memory.version:
        return memory
    kept = load(table, MemoryRecord, MemoryRecord.version_key(memory.workspace_id, memory.id, version))
    return kept.record if kept else None


def load_memories(table: Table, workspace_id: str, memory_ids: Iterable[str]) -> dict[str, Stored[MemoryRecord]]:
    """Those that exist, by id, in the order asked."""
    keys = {memory_id: MemoryRecord.key_for(workspace_id, memory_id) for memory_id in memory_ids}
    found = load_many(table, MemoryRecord, keys.values())
    return {memory_id: found[key] for memory_id, key in keys.items() if key in found}


def reachable_memory(services: Services, caller: Caller, memory_id: str, scope: str | None) -> Stored[MemoryRecord]:
    """A memory in the caller's namespaces, and in `scope` if one is given, whatever its lifecycle."""
    found = load_memory(services.table, caller.workspace.id, memory_id)
    if not found or found.record.namespace_id not in caller.namespaces or scope not in (None, found.record.scope):
        raise no_such_memory()
    caller.require_scope([caller.namespaces[found.record.namespace_id]], scope)
    return found


def present_memory(services: Services, caller: Caller, memory_id: str, scope: str | None) -> Stored[MemoryRecord]:
    """A reachable memory that has not been forgotten. A superseded one can still be read by its id."""
    found = reachable_memory(services, caller, memory_id, scope)
    if not found.record.is_present(services.now()):
        raise no_such_memory()
    return found


def no_such_memory() -> NotFound:
    return NotFound("not_found", "There is no memory with that id.")


def walk_memories(
    services: Services, workspace_id: str, listings: Iterable[str], *, after: str | None, descending: bool, step: int
) -> Iterator[MemoryRecord]:
    """The memories of these listings in order of position, read `step` at a time as they are consumed."""

    def opened(partition: str) -> Iterator[Item]:
        items = walk(services.table, partition, after=after, descending=descending, step=step)
        return chain(list(islice(items, 1)), items)

    each_listing = services.together(*(partial(opened, partition) for partition in listings))
    pointers = heapq.merge(*each_listing, key=lambda item: item.key.sort, reverse=descending)
    while memory_ids := [pointer.body for pointer in islice(pointers, step)]:
        yield from (each.record for each in load_memories(services.table, workspace_id, memory_ids).values())
