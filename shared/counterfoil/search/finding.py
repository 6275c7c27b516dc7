"""Finds the best memories for a query. The index proposes, and the table has the last word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple

from counterfoil.control.rates import Rates
from counterfoil.errors import IndexWaking, Unavailable
from counterfoil.logs import logger
from counterfoil.memories.pointers import listing
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import load_memories, walk_memories
from counterfoil.memories.texts import texts_of
from counterfoil.ports import Reranker
from counterfoil.search.entries import IndexEntry, Vector
from counterfoil.search.indexing import entry_of, is_selected
from counterfoil.search.past import reaching_back, selected_then, unindexed_then
from counterfoil.search.ranking import Question, Ranked, rank, rank_unindexed
from counterfoil.search.recent import Recent, RecentEntry, read_recent
from counterfoil.search.reranking import RERANKED, blended
from counterfoil.search.selecting.selection import Selection
from counterfoil.search.text.passages import split
from counterfoil.services import Services

MAX_SEARCHED_WITHOUT_INDEX = 1000

_MAX_BYTES_SEARCHED_WITHOUT_INDEX = 8 * 1024 * 1024
_MAX_ROUNDS = 6


class Found(NamedTuple):
    memory: MemoryRecord
    ranked: Ranked


@dataclass(frozen=True)
class Findings:
    found: list[Found]
    mode: Literal["hybrid", "keyword"]
    degraded: str | None
    index_outage: IndexWaking | None = None
    """Set if the table stood in for the index. Only active memories were read then."""


Vouching = Callable[[list[str]], Mapping[str, MemoryRecord]]
"""Takes memory ids. Gives those that the table says are selected, each by the id of its right index entry."""


def find(
    services: Services,
    selection: Selection,
    query: str,
    *,
    limit: int,
    scope: str | None,
    reference_time: datetime | None,
    as_of: datetime | None,
    rerank: bool | None,
    rates: Rates,
) -> Findings:
    """`scope` repeats the selection's, and names the listing to read if the index is asleep.

    The search is counted beside its first read, and refused before the index is asked.
    """
    results: list[Any] = services.together(
        partial(rates.charge, searches=1),
        lambda: _embed(services, query),
        lambda: read_recent(services, selection),
    )
    _, (vector, degraded), recent = results
    question = Question(query, vector, reference_time or as_of or services.now())
    reranker = None if rerank is False else services.reranker
    wanted = max(limit, RERANKED) if reranker else limit
    try:
        found = (
            _then(services, selection, question, recent, wanted, as_of)
            if as_of
            else _now(services, selection, question, recent, wanted)
        )
    except IndexWaking as waking:
        if as_of:
            raise
        found = _without_index(services, selection, question, scope, limit, waking)
        return Findings(found, "keyword", waking.code, waking)
    degraded = degraded or ("index_behind" if recent.overflowed else None)
    if reranker:
        try:
            found = _reranked(services, reranker, query, found)
        except Unavailable as outage:
            logger.warning("Searching without the reranker", reason=outage.code)
            degraded = degraded or outage.code
    elif rerank:
        degraded = degraded or "reranker_off"
    return Findings(found[:limit], "keyword" if vector is None else "hybrid", degraded)


def _now(services: Services, selection: Selection, question: Question, recent: Recent, limit: int) -> list[Found]:
    def vouching(memory_ids: list[str]) -> dict[str, MemoryRecord]:
        held, now = load_memories(services.table, selection.workspace_id, memory_ids), services.now()
        return {id_: each.record for id_, each in held.items() if is_selected(each.record, selection, now)}

    unindexed = _entries(services, recent.selected, recent.entries)
    passed_over = frozenset(recent.entries.keys() - {entry.entry_id for entry in unindexed})
    return _rechecked(services, replace(selection, without=passed_over), question, unindexed, limit, vouching)


def _then(
    services: Services, selection: Selection, question: Question, recent: Recent, limit: int, moment: datetime
) -> list[Found]:
    unindexed, passed_over = unindexed_then(services, selection, recent, moment)
    widened = replace(reaching_back(selection, moment), without=frozenset(passed_over))
    vouching = partial(selected_then, services, selection, moment=moment)
    return _rechecked(services, widened, question, unindexed, limit, vouching)


def _reranked(services: Services, reranker: Reranker, query: str, found: Sequence[Found]) -> list[Found]:
    """It comes after the recheck, so that a reranker is never shown text that the caller may not read."""
    read = found[:RERANKED]
    texts = texts_of(services, [each.memory for each in read])
    passages = [text[each.ranked.start : each.ranked.end] for each, text in zip(read, texts, strict=True)]
    ranked = blended([each.ranked for each in found], reranker.relevance(query, passages))
    again = [Found(each.memory, its) for each, its in zip(found, ranked, strict=True)]
    return sorted(again, key=lambda each: -each.ranked.score)


def _embed(services: Services, query: str) -> "tuple[Vector | None, str | None]":
    try:
        return services.embedder.embed_query(query), None
    except Unavailable as outage:
        logger.warning("Searching by keyword alone", reason=outage.code)
        return None, outage.code


def _entries(
    services: Services, memories: Sequence[MemoryRecord], recent: Mapping[str, RecentEntry]
) -> list[IndexEntry]:
    embedder = services.embedder
    return [
        entry_of(memory, text, split(text, embedder), recent[memory.id].vectors_of(memory, embedder) if recent else ())
        for memory, text in zip(memories, texts_of(services, memories), strict=True)
    ]


def _rechecked(
    services: Services,
    selection: Selection,
    question: Question,
    unindexed: Sequence[IndexEntry],
    limit: int,
    vouching: Vouching,
) -> list[Found]:
    """Asks again without whatever the table disowns, so that stale entries never crowd out real hits."""
    for earlier_rounds in range(_MAX_ROUNDS):
        asked = limit * 4**earlier_rounds
        ranked = rank(services.index, selection, question, limit=asked, unindexed=unindexed)
        vouched = vouching(list({each.memory_id for each in ranked}))
        found = [
            Found(memory, each)
            for each in ranked
            # An earlier version's entry is named for that version, and so cannot be stale.
            if (memory := vouched.get(each.entry_id)) and (memory.version == each.version or each.entry_id != memory.id)
        ]
        if len(found) >= limit or len(found) == len(ranked):
            return found[:limit]
        stale = {each.entry_id for each in ranked} - {each.ranked.entry_id for each in found}
        selection = replace(selection, without=selection.without | stale)
        unindexed = [entry for entry in unindexed if entry.entry_id not in stale]
    raise Unavailable("index_behind", "The search index is too far behind the stored memories. Try again shortly.")


def _without_index(
    services: Services, selection: Selection, question: Question, scope: str | None, limit: int, cause: IndexWaking
) -> list[Found]:
    listings = [listing(selection.workspace_id, namespace_id, scope) for namespace_id in selection.namespace_ids]
    walked = walk_memories(services, selection.workspace_id, listings, after=None, descending=True, step=501)
    everything = list(islice(walked, MAX_SEARCHED_WITHOUT_INDEX + 1))
    size = sum(memory.content_bytes for memory in everything)
    if len(everything) > MAX_SEARCHED_WITHOUT_INDEX or size > _MAX_BYTES_SEARCHED_WITHOUT_INDEX:
        raise cause
    memories = {memory.id: memory for memory in everything if is_selected(memory, selection, services.now())}
    ranked = rank_unindexed(
        _entries(services, list(memories.values()), {}), replace(question, vector=None), limit=limit
    )
    return [Found(memories[each.memory_id], each) for each in ranked]
