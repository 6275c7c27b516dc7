"""Stores and finds the memories that stand behind this package's routes.

Their text is a memory's content and their other facts its metadata, so the guard, receipts and erasure cover them.
"""

from typing import Any

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.memories.fields import MemoryIn, Placement
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import no_such_memory, reachable_memory
from counterfoil.memories.texts import text_of
from counterfoil.memories.writing.adding import add_memory
from counterfoil.search.browsing import Browser
from counterfoil.search.selecting.filters import Filters
from counterfoil.search.selecting.narrowing import ANY, Narrowing, narrowed
from counterfoil.services import Services
from counterfoil.shapes import Label, Query


class NoteIn(Placement):
    session_id: Label | None = Field(default=None, description="Kept in the metadata.")
    dedupe: bool = Field(default=False, description="True returns a live memory with the same text and path instead.")


class NoteQuery(Query):
    namespace: Label | None = Field(default=None, description="An id or a name. Left out, every namespace in reach.")
    scope: Label | None = None
    bucket: Label = Field(default=ANY, description="`%` stands for any text.")
    session_id: Label | None = None


def store_note(
    services: Services, caller: Caller, note: NoteIn, content: str, facts: dict[str, Any], **fields: Any
) -> tuple[MemoryRecord, str]:
    """The memory and its text, as stored. They are read back, since a replayed answer may not keep any text."""
    known = {name: value for name, value in {**facts, "session_id": note.session_id}.items() if value is not None}
    given = {name: getattr(note, name) for name in Placement.model_fields}
    own = {"content": content, "metadata": note.metadata | known, "path": note.path or fields.get("path")}
    accepted = add_memory(services, caller, MemoryIn.model_validate(given | fields | own), searchable=True)
    memory = reachable_memory(services, caller, accepted.memory_id, note.scope).record
    # One that has expired already was stored all the same, so only a replay after a forget is refused.
    if memory.is_forgotten and not memory.has_expired(services.now()):
        raise no_such_memory()
    return memory, text_of(services, memory)


def browse_notes(services: Services, caller: Caller, query: NoteQuery, memory_type: str, **facts: Any) -> Browser:
    """`facts` are metadata filters. One that is None takes everything."""
    wanted = {name: value for name, value in {**facts, "session_id": query.session_id}.items() if value is not None}
    by = Narrowing(namespace=query.namespace, scope=query.scope, bucket=query.bucket, memory_type=memory_type)
    return Browser(services, narrowed(caller, by, Filters.model_validate({"metadata": wanted})), None)


def fact(memory: MemoryRecord, name: str) -> str | None:
    """Metadata can be edited, so a fact may be missing or of another type."""
    value = memory.metadata.get(name)
    return value if isinstance(value, str) else None
