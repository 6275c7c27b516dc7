"""Memories as they were at an earlier time. What has been forgotten since stays out of the past too."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from counterfoil.domain.errors import Unavailable
from counterfoil.domain.filters import EARLIER, Between, Filter, Not, equals, time_tag
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.text.passages import split_passages
from counterfoil.features.context import Services
from counterfoil.features.memories.embeddings import embed_inline
from counterfoil.features.search.indexing import PendingIndex, index_entry, matches_filter
from counterfoil.ports.index import IndexEntry

_MAX_UNARCHIVED = 1000
_MAX_EMBEDDED_NOW = 4


def earlier_entry_id(memory: MemoryRecord) -> str:
    return f"{memory.id}@{memory.version}"


def reaching_back(selection: Filter, moment: datetime) -> Filter:
    """The index entries that may have been active then. Tags tell only the second, so the table rechecks."""
    active = equals("lifecycle", "active")
    clauses = [equals("lifecycle", "active", EARLIER) if each == active else each for each in selection.clauses]
    # ";" follows ":", and a NUL makes the very next string.
    written_later = Between(time_tag("written", moment) + "\0", "written;")
    replaced_earlier = Between("replaced:", time_tag("replaced", moment))
    return replace(selection, clauses=(*clauses, Not(written_later), Not(replaced_earlier)))


def selected_then(
    services: Services, selection: Filter, memory_ids: Iterable[str], moment: datetime
) -> dict[str, MemoryRecord]:
    """The versions that the selection took at that moment, each by the id of its index entry."""
    now = services.now()
    held = (each.record for each in services.store.memories.get_many(selection.workspace_id, memory_ids).values())
    present = [each for each in held if each.is_present(now)]
    versions = services.gather(*(partial(_version_at, services, memory, moment) for memory in present))
    return {
        then.id if then.version == memory.version else earlier_entry_id(then): then
        for memory, then in zip(present, versions, strict=True)
        if then and matches_filter(then, selection, moment)
    }


def placed_like(current: MemoryRecord, earlier: MemoryRecord) -> MemoryRecord:
    """A memory's past moves with it, so that only those who can read it now can search what it was."""
    return earlier.changed(namespace_id=current.namespace_id, scope=current.scope)


def _version_at(services: Services, memory: MemoryRecord, moment: datetime) -> MemoryRecord | None:
    if memory.updated_at <= moment:
        return memory

    version = cache(partial(services.store.memories.get_version, memory))

    def is_later(number: int) -> bool:
        kept = version(number)
        return kept is not None and kept.updated_at > moment

    then = version(bisect_right(range(1, memory.version), False, key=is_later))
    return then and placed_like(memory, then)


def unindexed_then(
    services: Services, selection: Filter, recent: PendingIndex, moment: datetime
) -> tuple[list[IndexEntry], set[str]]:
    """Entries from the table for the memories whose past the index may lack, and the ids of the entries to pass over.

    The recent set must be read first, because a memory leaves it for the unarchived ones.
    """
    unarchived = services.store.pending_archive.memory_ids(selection.workspace_id, _MAX_UNARCHIVED)
    if len(unarchived) == _MAX_UNARCHIVED:
        raise Unavailable(
            "index_behind", "Earlier versions are still being indexed. Try again shortly.", retry_after=10
        )
    chosen = selected_then(services, selection, [*recent.entries, *unarchived], moment)
    entries: list[IndexEntry] = []
    embedder, embeddings_left = services.embedder, _MAX_EMBEDDED_NOW
    for (entry_id, memory), text in zip(
        chosen.items(), services.store.memories.texts(list(chosen.values())), strict=True
    ):
        vectors = recent.entries[memory.id].vectors_of(memory, embedder) if memory.id in recent.entries else []
        if not vectors and embeddings_left:
            embeddings_left -= 1
            embedded = embed_inline(services, text)
            vectors = embedded.vectors_for(embedder) if embedded else []
        entries.append(replace(index_entry(memory, text, split_passages(text, embedder), vectors), entry_id=entry_id))
    return entries, recent.entries.keys() - {entry.entry_id for entry in entries}
