"""Export memories, and import an export."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from counterfoil.domain.drafts import Draft, JsonObject, MemoryIn
from counterfoil.domain.errors import CounterfoilError
from counterfoil.domain.identity import NamespaceRecord
from counterfoil.domain.ids import digest
from counterfoil.domain.memories import MemoryRecord, content_hash_of
from counterfoil.domain.principal import Principal
from counterfoil.domain.receipts import new_receipt
from counterfoil.domain.schemas import MAX_PAGE_BYTES, CommaList, Instant, Label, Page, QueryParams, RequestBody
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.memories.batch import BatchAccepted, OrError, add_drafts
from counterfoil.features.memories.schemas import Memory
from counterfoil.storage.pagination import Cursor, decode_cursor, encode_cursor

ExportFormat = Literal["agentics-memories/1"]
MAX_EXPORT_ROWS = 500
MAX_IMPORT_ROWS = 1000


class ExportQuery(QueryParams):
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


class ImportedMemory(MemoryIn):
    """A row of an export. It gets a new id, and its provenance is kept as `claimed_provenance`."""

    id: Label | None = None
    namespace_id: Label | None = None
    speaker: Label | None = None
    claimed_provenance: JsonObject | None = None
    created_at: Instant | None = None


class ImportIn(RequestBody):
    format: ExportFormat
    data: list[Annotated[ImportedMemory, OrError]] = Field(max_length=MAX_IMPORT_ROWS)
    namespace: Label | None = Field(
        default=None,
        description="Where every row goes. Left out, each goes to the namespace in reach that has its id or else its"
        " name, and failing that to the default.",
    )
    approval_id: Label | None = None


def export_memories(ctx: RequestContext, query: ExportQuery) -> MemoryExport:
    """Return a page of live memories, by namespace and then by position, and record a receipt for it."""
    namespaces = ctx.principal.readable_namespaces(query.namespace_id, query.scope)
    limit = min(query.limit, MAX_EXPORT_ROWS)
    rows: list[ExportedMemory] = []
    position, size, next_cursor = "", 0, None
    for namespace, memory in _live_memories(ctx.services, namespaces, query, limit):
        row = None if len(rows) == limit else _export_row(ctx.services, namespace, memory)
        size += len(row.model_dump_json().encode()) if row else 0
        if row is None or (rows and size > MAX_PAGE_BYTES):
            next_cursor = encode_cursor("export", position)
            break
        rows.append(row)
        position = f"{namespace.id} {memory.position}"
    receipt = new_receipt(
        "memory.export",
        ctx.workspace_id,
        ctx.principal.provenance,
        ctx.now(),
        {row.namespace_id for row in rows} or (namespace.id for namespace in namespaces),
        memory_ids=[row.id for row in rows],
    )
    ctx.commit(ctx.store.receipts.create(receipt))
    return MemoryExport(data=rows, next_cursor=next_cursor, receipt_id=receipt.id)


def import_page(ctx: RequestContext, page: ImportIn) -> BatchAccepted:
    """Add the rows of one export page. Importing a page again stores nothing twice."""
    target = ctx.principal.namespace(page.namespace) if page.namespace else None
    source_ids = [row.id for row in page.data if isinstance(row, ImportedMemory) and row.id]
    existing = {
        (memory.id, memory.namespace_id, memory.content_hash)
        for memory in (stored.record for stored in ctx.store.memories.get_many(ctx.workspace_id, source_ids).values())
        if memory.lifecycle == "active"
    }

    def to_draft(row: ImportedMemory | CounterfoilError) -> Draft | CounterfoilError:
        if isinstance(row, CounterfoilError):
            return row
        try:
            namespace = target or _namespace_of(ctx.principal, row)
        except CounterfoilError as error:
            return error
        content_hash = content_hash_of(row.content)
        changes = {
            "provenance": row.claimed_provenance or row.provenance,
            "occurred_at": row.occurred_at or row.created_at,
            "version": 1,
            "dedupe": row.dedupe or (row.id, namespace.id, content_hash) in existing,
        }
        # With an origin, a line that its chat repeats is kept, and is still not stored again by a second import.
        origin = digest("import", row.id, content_hash) if row.id else None
        return Draft(row.model_copy(update=changes), namespace, row.speaker, origin)

    return add_drafts(ctx, [to_draft(row) for row in page.data], page.approval_id)


def _live_memories(
    services: Services, namespaces: list[NamespaceRecord], query: ExportQuery, limit: int
) -> Iterator[tuple[NamespaceRecord, MemoryRecord]]:
    last_namespace, _, last_position = (decode_cursor("export", query.cursor) or "").partition(" ")
    now = services.now()
    for namespace in sorted(namespaces, key=lambda namespace: namespace.id):
        if namespace.id >= last_namespace:
            after = last_position if namespace.id == last_namespace else None
            memories = services.store.memories.scan(
                namespace.workspace_id, [namespace.id], query.scope, after=after, step=min(limit + 1, 101)
            )
            yield from ((namespace, memory) for memory in memories if memory.is_live(now))


def _export_row(services: Services, namespace: NamespaceRecord, memory: MemoryRecord) -> ExportedMemory:
    extras = {
        "content": services.store.memories.text(memory),
        "namespace": namespace.name,
        "dedupe": memory.first_of_twins,
    }
    return ExportedMemory.model_validate(vars(memory) | extras)


def _namespace_of(principal: Principal, row: ImportedMemory) -> NamespaceRecord:
    by_id = principal.namespaces.get(row.namespace_id or "")
    by_name = (namespace for namespace in principal.namespaces.values() if namespace.name == row.namespace)
    return by_id or next(by_name, None) or principal.namespace(None)
