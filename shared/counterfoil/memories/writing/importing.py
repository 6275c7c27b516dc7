"""Taking an export page back."""

from typing import Annotated

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.records import Namespace
from counterfoil.errors import CounterfoilError
from counterfoil.ids import digest
from counterfoil.memories.fields import JsonObject, MemoryIn
from counterfoil.memories.reading.exporting import ExportFormat
from counterfoil.memories.store import load_memories
from counterfoil.memories.texts import hash_of
from counterfoil.memories.writing.batches import BatchAccepted, OrRefusal, add_drafts
from counterfoil.memories.writing.drafts import Draft
from counterfoil.services import Services
from counterfoil.shapes import Body, Instant, Label

MAX_IMPORT_ROWS = 1000


class ImportedMemory(MemoryIn):
    """A row of an export. It gets a new id, and its provenance is kept as `claimed_provenance`."""

    id: Label | None = None
    namespace_id: Label | None = None
    speaker: Label | None = None
    claimed_provenance: JsonObject | None = None
    created_at: Instant | None = None


class ImportIn(Body):
    format: ExportFormat
    data: list[Annotated[ImportedMemory, OrRefusal]] = Field(max_length=MAX_IMPORT_ROWS)
    namespace: Label | None = Field(
        default=None,
        description="Where every row goes. Left out, each goes to the namespace in reach that has its id or else its"
        " name, and failing that to the default.",
    )
    approval_id: Label | None = None


def import_page(services: Services, caller: Caller, page: ImportIn) -> BatchAccepted:
    target = caller.namespace(page.namespace) if page.namespace else None
    source_ids = [row.id for row in page.data if isinstance(row, ImportedMemory) and row.id]
    still_here = {
        (memory.id, memory.namespace_id, memory.content_hash)
        for memory in (each.record for each in load_memories(services.table, caller.workspace.id, source_ids).values())
        if memory.lifecycle == "active"
    }

    def draft_of(row: ImportedMemory | CounterfoilError) -> Draft | CounterfoilError:
        if isinstance(row, CounterfoilError):
            return row
        try:
            namespace = target or _namespace_of(caller, row)
        except CounterfoilError as refusal:
            return refusal
        content_hash = hash_of(row.content)
        changes = {
            "provenance": row.claimed_provenance or row.provenance,
            "occurred_at": row.occurred_at or row.created_at,
            "version": 1,
            "dedupe": row.dedupe or (row.id, namespace.id, content_hash) in still_here,
        }
        # With an origin, a line that its chat repeats is kept, and is still not stored again by a second import.
        origin = digest("import", row.id, content_hash) if row.id else None
        return Draft(row.model_copy(update=changes), namespace, row.speaker, origin)

    return add_drafts(services, caller, [draft_of(row) for row in page.data], page.approval_id)


def _namespace_of(caller: Caller, row: ImportedMemory) -> Namespace:
    by_id = caller.namespaces.get(row.namespace_id or "")
    by_name = (namespace for namespace in caller.namespaces.values() if namespace.name == row.namespace)
    return by_id or next(by_name, None) or caller.namespace(None)
