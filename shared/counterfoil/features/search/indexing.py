"""Build index entries from memories, and read the pending index of changes that the index may not show yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, repeat

from counterfoil.domain.filters import Filter, tags_of
from counterfoil.domain.memories import MemoryRecord
from counterfoil.features.context import Services
from counterfoil.ports.index import IndexEntry, Passage
from counterfoil.ports.models import Vector
from counterfoil.storage.ingest import PendingEntry

_MAX_READ = 1000


def index_entry(
    memory: MemoryRecord,
    text: str,
    spans: Sequence[tuple[int, int]],
    vectors: Sequence[Vector] = (),
    previous_ids: Sequence[str] = (),
) -> IndexEntry:
    return IndexEntry(
        workspace_id=memory.workspace_id,
        namespace_id=memory.namespace_id,
        memory_id=memory.id,
        entry_id=memory.id,
        version=memory.version,
        position=memory.position,
        occurred_at=memory.occurred_at,
        tags=tags_of(memory),
        text=text,
        text_version=memory.text_version,
        passages=tuple(
            Passage(*span, vector) for span, vector in zip(spans, chain(vectors, repeat(None)), strict=False)
        ),
        run=memory.run,
        previous_ids=tuple(previous_ids),
        speaker=memory.speaker,
    )


def matches_filter(memory: MemoryRecord, selection: Filter, now: datetime) -> bool:
    """The table's own answer. Nothing that an index offers is returned without it."""
    if memory.lifecycle == "active" and memory.has_expired(now):
        return False
    return selection.admits(memory.namespace_id, memory.occurred_at, tags_of(memory))


@dataclass(frozen=True)
class PendingIndex:
    entries: Mapping[str, PendingEntry]
    """By memory id. The index is not to be believed about these."""
    selected: list[MemoryRecord]
    """Those of them that the selection takes."""

    @property
    def overflowed(self) -> bool:
        return len(self.entries) >= _MAX_READ


def read_pending_index(services: Services, selection: Filter) -> PendingIndex:
    entries = services.store.pending_index.entries(selection.workspace_id, _MAX_READ)
    in_reach = [entry.memory_id for entry in entries.values() if entry.namespace_id in selection.namespace_ids]
    memories = services.store.memories.get_many(selection.workspace_id, in_reach).values()
    now = services.now()
    return PendingIndex(entries, [each.record for each in memories if matches_filter(each.record, selection, now)])
