"""From a memory to its index entry, and from an entry back to whether the table still agrees with it."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain, repeat

from counterfoil.memories.records import MemoryRecord
from counterfoil.search.entries import IndexEntry, Passage, Vector
from counterfoil.search.selecting.selection import Selection
from counterfoil.search.selecting.tags import tags_of


def entry_of(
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


def is_selected(memory: MemoryRecord, selection: Selection, now: datetime) -> bool:
    """The table's own answer. Nothing that an index offers is returned without it."""
    if memory.lifecycle == "active" and memory.has_expired(now):
        return False
    return selection.admits(memory.namespace_id, memory.occurred_at, tags_of(memory))
