"""The recent set: memories whose latest change the index may not show yet.

A change that must hold on return puts an entry here, and the ingest task that confirms it in the index takes the entry
out. Meanwhile searches and lists answer for these memories from the table.
"""

import base64
from array import array
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from counterfoil.errors import Unavailable
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import load_memories
from counterfoil.parallel import begin
from counterfoil.ports import Embedder
from counterfoil.search.entries import Vector
from counterfoil.search.indexing import is_selected
from counterfoil.search.selecting.selection import Selection
from counterfoil.search.text.passages import split
from counterfoil.services import Services
from counterfoil.storage.items import Key
from counterfoil.storage.records import Record

_MAX_READ = 1000
_MAX_PROMPT_CHARACTERS = 8000
_MAX_PROMPT_PASSAGES = 16
_PROMPT_SECONDS = 3


class Embedded(BaseModel, defer_build=True):
    """A vector for each passage of a text."""

    model: str
    packed: list[str]

    @classmethod
    def of(cls, model: str, vectors: list[Vector]) -> "Embedded":
        return cls(model=model, packed=[base64.b64encode(vector.tobytes()).decode() for vector in vectors])

    def vectors_for(self, embedder: Embedder) -> list[Vector]:
        return [array("f", base64.b64decode(each)) for each in self.packed] if self.model == embedder.name else []


class RecentEntry(Record):
    workspace_id: str
    memory_id: str
    namespace_id: str
    text_version: int
    embedded: Embedded | None = None

    @staticmethod
    def key_for(workspace_id: str, memory_id: str) -> Key:
        return Key(f"recent#{workspace_id}", memory_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.memory_id)

    def vectors_of(self, memory: MemoryRecord, embedder: Embedder) -> list[Vector]:
        if memory.embedding:
            return memory.embedding.vectors_for(embedder)
        return self.embedded.vectors_for(embedder) if self.embedded and self.text_version == memory.text_version else []


@dataclass(frozen=True)
class Recent:
    entries: Mapping[str, RecentEntry]
    """By memory id. The index is not to be believed about these."""
    selected: list[MemoryRecord]
    """Those of them that the selection takes."""

    @property
    def overflowed(self) -> bool:
        return len(self.entries) >= _MAX_READ


def recent_entry(memory: MemoryRecord, embedded: Embedded | None) -> RecentEntry:
    return RecentEntry(
        workspace_id=memory.workspace_id,
        memory_id=memory.id,
        namespace_id=memory.namespace_id,
        text_version=memory.text_version,
        embedded=embedded,
    )


def read_recent(services: Services, selection: Selection) -> Recent:
    items = services.table.query(RecentEntry.key_for(selection.workspace_id, "").partition, limit=_MAX_READ)
    entries = {entry.memory_id: entry for entry in map(RecentEntry.of, items)}
    in_reach = [entry.memory_id for entry in entries.values() if entry.namespace_id in selection.namespace_ids]
    memories = load_memories(services.table, selection.workspace_id, in_reach).values()
    now = services.now()
    return Recent(entries, [each.record for each in memories if is_selected(each.record, selection, now)])


def embed_promptly(services: Services, text: str) -> Embedded | None:
    """None for a long text, or a slow or failing embedder. The memory then matches by keyword until its job is done."""
    embedder = services.embedder
    spans = split(text, embedder) if len(text) <= _MAX_PROMPT_CHARACTERS else []
    if 0 < len(spans) <= _MAX_PROMPT_PASSAGES:
        with suppress(Unavailable, TimeoutError):
            embedding = begin(lambda: embedder.embed_passages([text[start:end] for start, end in spans]))
            return Embedded.of(embedder.name, embedding.result(_PROMPT_SECONDS))
    return None
