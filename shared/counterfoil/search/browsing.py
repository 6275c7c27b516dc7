"""Filtered lists and their totals: the index's answer, corrected by the recent set and rechecked against the table."""

from dataclasses import replace
from typing import TYPE_CHECKING

from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import load_memories
from counterfoil.memories.texts import texts_of
from counterfoil.search.entries import Listed
from counterfoil.search.indexing import is_selected
from counterfoil.search.recent import read_recent
from counterfoil.search.selecting.selection import Selection
from counterfoil.services import Services

if TYPE_CHECKING:
    from counterfoil.search.text.text_query import TextQuery


class Browser:
    def __init__(self, services: Services, selection: Selection, words: "TextQuery | None") -> None:
        recent = read_recent(services, selection)
        self._services = services
        self._words = words
        self._selection = replace(selection, without=frozenset(recent.entries))
        self._recent = recent.selected
        if words is not None:
            texts = texts_of(services, recent.selected)
            self._recent = [memory for memory, text in zip(recent.selected, texts, strict=True) if words.matches(text)]

    def total(self) -> int:
        return self._services.index.count(self._selection, self._words) + len(self._recent)

    def newest(self, *, before: str | None, skip: int, limit: int) -> list[MemoryRecord]:
        """Fewer than `limit` means that there are no more."""
        found: list[MemoryRecord] = []
        while len(found) < limit:
            wanted = limit - len(found)
            listed = self._listed(before, skip, wanted)
            ids = [each.entry_id for each in listed]
            memories = load_memories(self._services.table, self._selection.workspace_id, ids).values()
            found += [
                each.record for each in memories if is_selected(each.record, self._selection, self._services.now())
            ]
            if len(listed) < wanted:
                break
            before, skip = listed[-1].position, 0
        return found

    def _listed(self, before: str | None, skip: int, limit: int) -> list[Listed]:
        recent = [Listed(each.id, each.position) for each in self._recent if before is None or each.position < before]
        # Recent memories may fall among the skipped ones, so the index skips only what it is sure to.
        skipped = max(0, skip - len(recent))
        indexed = self._services.index.newest(
            self._selection, self._words, before=before, skip=skipped, limit=skip - skipped + limit
        )
        in_order = sorted([*recent, *indexed], key=lambda each: each.position, reverse=True)
        return in_order[skip - skipped :][:limit]
