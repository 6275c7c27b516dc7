"""Store and list notes: the memories behind reminders, state, the timeline, snapshots and usage reports.

A note's text is a memory's content and its attributes are metadata, so the write policy, receipts and erasure cover it.
"""

from typing import Any

from pydantic import Field

from counterfoil.domain.drafts import MemoryFields, MemoryIn
from counterfoil.domain.filters import METADATA_FILTER
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.schemas import Label, QueryParams
from counterfoil.features.context import RequestContext
from counterfoil.features.memories.add import add_memory
from counterfoil.features.search.filters import ANY, MemoryFilter, build_filter, parse_pattern
from counterfoil.features.search.listing import IndexedList
from counterfoil.storage.memories import no_such_memory


class NoteIn(MemoryFields):
    session_id: Label | None = Field(default=None, description="Kept in the metadata.")
    dedupe: bool = Field(default=False, description="True returns a live memory with the same text and path instead.")


class NoteQuery(QueryParams):
    namespace: Label | None = Field(default=None, description="An id or a name. Left out, every namespace in reach.")
    scope: Label | None = None
    bucket: Label = Field(default=ANY, description="`%` stands for any text.")
    session_id: Label | None = None


def store_note(
    ctx: RequestContext, note: NoteIn, content: str, attributes: dict[str, Any], **fields: Any
) -> tuple[MemoryRecord, str]:
    """Add a note, and return its memory and text. They are read back, since a saved response holds no text."""
    known = {name: value for name, value in {**attributes, "session_id": note.session_id}.items() if value is not None}
    given = {name: getattr(note, name) for name in MemoryFields.model_fields}
    own = {"content": content, "metadata": note.metadata | known, "path": note.path or fields.get("path")}
    accepted = add_memory(ctx, MemoryIn.model_validate(given | fields | own), searchable=True)
    memory = ctx.store.memories.get_for(ctx.principal, accepted.memory_id, note.scope).record
    # One that has expired already was stored all the same, so only a replay after a forget is refused.
    if memory.is_forgotten and not memory.has_expired(ctx.now()):
        raise no_such_memory()
    return memory, ctx.store.memories.text(memory)


def list_notes(ctx: RequestContext, query: NoteQuery, memory_type: str, **attributes: Any) -> IndexedList:
    """Open the list of one type of note. `attributes` filter on metadata, and one that is None matches anything."""
    wanted = {
        name: value for name, value in {**attributes, "session_id": query.session_id}.items() if value is not None
    }
    memory_filter = MemoryFilter(
        namespaces=[query.namespace] if query.namespace else (),
        scope=query.scope,
        bucket=parse_pattern(query.bucket),
        memory_type=memory_type,
        metadata=METADATA_FILTER.validate_python(wanted),
    )
    return IndexedList(ctx.services, build_filter(ctx.principal, memory_filter))


def metadata_text(memory: MemoryRecord, name: str) -> str | None:
    """Return a metadata value if it is text. Metadata can be edited, so it may be missing or of another type."""
    value = memory.metadata.get(name)
    return value if isinstance(value, str) else None
