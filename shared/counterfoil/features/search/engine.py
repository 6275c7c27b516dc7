"""Finds the best memories for a query. The index proposes, and the table has the last word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple

from counterfoil.common.observability import logger
from counterfoil.domain.errors import IndexWaking, Unavailable
from counterfoil.domain.filters import Filter
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.text.passages import split_passages
from counterfoil.features.context import RateLimiter, Services
from counterfoil.features.search.as_of import reaching_back, selected_then, unindexed_then
from counterfoil.features.search.indexing import PendingIndex, index_entry, matches_filter, read_pending_index
from counterfoil.features.search.ranking import RERANKED, Question, Ranked, blended, rank, rank_unindexed
from counterfoil.ports.index import IndexEntry
from counterfoil.ports.models import Reranker, Vector
from counterfoil.storage.ingest import PendingEntry

MAX_SEARCHED_WITHOUT_INDEX = 1000

_MAX_BYTES_SEARCHED_WITHOUT_INDEX = 8 * 1024 * 1024
_MAX_ROUNDS = 6


class SearchHit(NamedTuple):
    memory: MemoryRecord
    ranked: Ranked


@dataclass(frozen=True)
class SearchResult:
    found: list[SearchHit]
    mode: Literal["hybrid", "keyword"]
    degraded: str | None
    index_outage: IndexWaking | None = None
    """Set if the table stood in for the index. Only active memories were read then."""


Vouching = Callable[[list[str]], Mapping[str, MemoryRecord]]
"""Takes memory ids. Gives those that the table says are selected, each by the id of its right index entry."""


def find(
    services: Services,
    selection: Filter,
    query: str,
    *,
    limit: int,
    scope: str | None,
    reference_time: datetime | None,
    as_of: datetime | None,
    rerank: bool | None,
    rates: RateLimiter,
) -> SearchResult:
    """`scope` repeats the selection's, and names the listing to read if the index is asleep.

    The search is counted beside its first read, and refused before the index is asked.
    """
    results: list[Any] = services.gather(
        partial(rates.charge, searches=1),
        lambda: _embed(services, query),
        lambda: read_pending_index(services, selection),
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
        return SearchResult(found, "keyword", waking.code, waking)
    degraded = degraded or ("index_behind" if recent.overflowed else None)
    if reranker:
        try:
            found = _reranked(services, reranker, query, found)
        except Unavailable as outage:
            logger.warning("Searching without the reranker", reason=outage.code)
            degraded = degraded or outage.code
    elif rerank:
        degraded = degraded or "reranker_off"
    return SearchResult(found[:limit], "keyword" if vector is None else "hybrid", degraded)


def _now(
    services: Services, selection: Filter, question: Question, recent: PendingIndex, limit: int
) -> list[SearchHit]:
    def vouching(memory_ids: list[str]) -> dict[str, MemoryRecord]:
        held, now = services.store.memories.get_many(selection.workspace_id, memory_ids), services.now()
        return {id_: each.record for id_, each in held.items() if matches_filter(each.record, selection, now)}

    unindexed = _entries(services, recent.selected, recent.entries)
    passed_over = frozenset(recent.entries.keys() - {entry.entry_id for entry in unindexed})
    return _rechecked(services, replace(selection, without=passed_over), question, unindexed, limit, vouching)


def _then(
    services: Services, selection: Filter, question: Question, recent: PendingIndex, limit: int, moment: datetime
) -> list[SearchHit]:
    unindexed, passed_over = unindexed_then(services, selection, recent, moment)
    widened = replace(reaching_back(selection, moment), without=frozenset(passed_over))
    vouching = partial(selected_then, services, selection, moment=moment)
    return _rechecked(services, widened, question, unindexed, limit, vouching)


def _reranked(services: Services, reranker: Reranker, query: str, found: Sequence[SearchHit]) -> list[SearchHit]:
    """It comes after the recheck, so that a reranker is never shown text that the caller may not read."""
    read = found[:RERANKED]
    texts = services.store.memories.texts([each.memory for each in read])
    passages = [text[each.ranked.start : each.ranked.end] for each, text in zip(read, texts, strict=True)]
    ranked = blended([each.ranked for each in found], reranker.relevance(query, passages))
    again = [SearchHit(each.memory, its) for each, its in zip(found, ranked, strict=True)]
    return sorted(again, key=lambda each: -each.ranked.score)


def _embed(services: Services, query: str) -> "tuple[Vector | None, str | None]":
    try:
        return services.embedder.embed_query(query), None
    except Unavailable as outage:
        logger.warning("Searching by keyword alone", reason=outage.code)
        return None, outage.code


def _entries(
    services: Services, memories: Sequence[MemoryRecord], recent: Mapping[str, PendingEntry]
) -> list[IndexEntry]:
    embedder = services.embedder
    return [
        index_entry(
            memory,
            text,
            split_passages(text, embedder),
            recent[memory.id].vectors_of(memory, embedder) if recent else (),
        )
        for memory, text in zip(memories, services.store.memories.texts(memories), strict=True)
    ]


def _rechecked(
    services: Services,
    selection: Filter,
    question: Question,
    unindexed: Sequence[IndexEntry],
    limit: int,
    vouching: Vouching,
) -> list[SearchHit]:
    """Asks again without whatever the table disowns, so that stale entries never crowd out real hits."""
    for earlier_rounds in range(_MAX_ROUNDS):
        asked = limit * 4**earlier_rounds
        ranked = rank(services.index, selection, question, limit=asked, unindexed=unindexed)
        vouched = vouching(list({each.memory_id for each in ranked}))
        found = [
            SearchHit(memory, each)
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
    services: Services, selection: Filter, question: Question, scope: str | None, limit: int, cause: IndexWaking
) -> list[SearchHit]:
    walked = services.store.memories.scan(
        selection.workspace_id, selection.namespace_ids, scope, descending=True, step=501
    )
    everything = list(islice(walked, MAX_SEARCHED_WITHOUT_INDEX + 1))
    size = sum(memory.content_bytes for memory in everything)
    if len(everything) > MAX_SEARCHED_WITHOUT_INDEX or size > _MAX_BYTES_SEARCHED_WITHOUT_INDEX:
        raise cause
    memories = {memory.id: memory for memory in everything if matches_filter(memory, selection, services.now())}
    ranked = rank_unindexed(
        _entries(services, list(memories.values()), {}), replace(question, vector=None), limit=limit
    )
    return [SearchHit(memories[each.memory_id], each) for each in ranked]
