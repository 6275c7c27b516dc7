"""Export: every live memory in reach, a namespace at a time and oldest first, so that an import keeps their order."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.records import Namespace
from counterfoil.memories.pointers import listing
from counterfoil.memories.reading.views import Memory
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import walk_memories
from counterfoil.memories.texts import text_of
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import MAX_PAGE_BYTES, CommaList, Label, Page, Query
from counterfoil.storage.cursors import Cursor, cursor_at, place_of

ExportFormat = Literal["agentics-memories/1"]

MAX_EXPORT_ROWS = 500


class ExportQuery(Query):
    cursor: Cursor = None
    limit: int = Field(default=100, ge=1, description=f"A page ends at {MAX_EXPORT_ROWS} rows, or near 4 MiB.")
    namespace_id: CommaList = Field(default=[], max_length=100, description="Ids or names, separated by commas.")
    scope: Label | None = None


class ExportedMemory(Memory):
    namespace: str = Field(description="The namespace's name, by which an import into another workspace finds it.")
    dedupe: bool = Field(description="False where the memory may have been stored beside one with the same text.")


class MemoryExport(Page[ExportedMemory]):
    format: ExportFormat = "agentics-memories/1"
    receipt_id: str


def export_memories(services: Services, caller: Caller, query: ExportQuery) -> MemoryExport:
    namespaces = caller.readable(query.namespace_id, query.scope)
    limit = min(query.limit, MAX_EXPORT_ROWS)
    rows: list[ExportedMemory] = []
    reached, size, next_cursor = "", 0, None
    for namespace, memory in _live_memories(services, namespaces, query, limit):
        row = None if len(rows) == limit else _row(services, namespace, memory)
        size += len(row.model_dump_json().encode()) if row else 0
        if row is None or (rows and size > MAX_PAGE_BYTES):
            next_cursor = cursor_at("export", reached)
            break
        rows.append(row)
        reached = f"{namespace.id} {memory.position}"
    receipt = new_receipt(
        "memory.export",
        caller.workspace.id,
        caller.provenance,
        services.now(),
        {row.namespace_id for row in rows} or (namespace.id for namespace in namespaces),
        memory_ids=[row.id for row in rows],
    )
    commit_recorded(services, receipt.writes())
    return MemoryExport(data=rows, next_cursor=next_cursor, receipt_id=receipt.id)


def _live_memories(
    services: Services, namespaces: list[Namespace], query: ExportQuery, limit: int
) -> Iterator[tuple[Namespace, MemoryRecord]]:
    reached_namespace, _, reached_position = (place_of("export", query.cursor) or "").partition(" ")
    now = services.now()
    for namespace in sorted(namespaces, key=lambda each: each.id):
        if namespace.id >= reached_namespace:
            after = reached_position if namespace.id == reached_namespace else None
            listings = [listing(namespace.workspace_id, namespace.id, query.scope)]
            memories = walk_memories(
                services, namespace.workspace_id, listings, after=after, descending=False, step=min(limit + 1, 101)
            )
            yield from ((namespace, memory) for memory in memories if memory.is_live(now))


def _row(services: Services, namespace: Namespace, memory: MemoryRecord) -> ExportedMemory:
    extras = {"content": text_of(services, memory), "namespace": namespace.name, "dedupe": memory.first_of_twins}
    return ExportedMemory.model_validate(vars(memory) | extras)
