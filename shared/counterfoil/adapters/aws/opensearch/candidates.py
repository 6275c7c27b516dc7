"""Gathers the candidates of one search in two round trips, each a few requests side by side."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from counterfoil.adapters.aws.opensearch.connection import MAX_HITS, Connection, Hit
from counterfoil.adapters.aws.opensearch.documents import CANDIDATE_FIELDS, Document, candidate, numbers, sortable
from counterfoil.adapters.aws.opensearch.filters import (
    HEADS,
    PASSAGES,
    Query,
    among,
    equal,
    every,
    selected,
    some,
    within,
    without,
)
from counterfoil.common.parallel import gather
from counterfoil.domain.filters import Filter
from counterfoil.ports.index import CandidateSet, IndexQuery, Statistics

_LATER_PASSAGES = 1000
"""How many passages past the first of their entries a vector search weighs."""
_NEIGHBOURS_PER_LEAD = 16
"""Four in a straight run. Writes that raced can share the memories before them."""


class Gathering:
    """Holds what one search has found so far. Its requests run on several threads, and each adds its own hits."""

    def __init__(self, connection: Connection, selection: Filter, probe: IndexQuery, timeout: float) -> None:
        self._search = partial(connection.search, timeout=timeout)
        self._admitted = every(selected(selection), PASSAGES)
        self._probe = probe
        self._vector = None if probe.vector is None else numbers(probe.vector)
        self._found: dict[str, Document] = {}
        self._similarities: dict[str, float] = {}
        self._statistics = Statistics(0, 0, {})

    def pool(self) -> CandidateSet:
        scopes = [self._admitted]
        if periods := self._probe.periods:
            named = (within("occurred_at", gte=sortable(start), lt=sortable(end)) for start, end in periods)
            scopes.append(every(self._admitted, some(*named)))
        arms = [self._by_words] if self._probe.terms else []
        arms += [self._by_meaning] if self._vector else []
        depth = min(self._probe.depth, MAX_HITS)
        gather(self._count, *(partial(arm, scope, depth) for scope in scopes for arm in arms))

        leads = list(self._found.values())
        unmeasured = [key for key in self._found if key not in self._similarities][:MAX_HITS]
        gather(partial(self._add_neighbours, leads), partial(self._measure, unmeasured))

        wanted = frozenset(self._probe.terms)
        candidates = [candidate(each, wanted, self._similarities.get(each["key"])) for each in self._latest()]
        return CandidateSet(candidates, self._statistics)

    def _count(self) -> None:
        sums: dict[str, Any] = {"length": {"sum": {"field": "length"}}}
        if terms := self._probe.terms:
            sums["holding"] = {"filters": {"filters": [equal("passage_terms", term) for term in terms]}}
        answer = self._search({"query": self._admitted, "size": 0, "track_total_hits": True, "aggs": sums})
        totals = answer["aggregations"]
        buckets = totals["holding"]["buckets"] if terms else []
        holding = {term: each["doc_count"] for term, each in zip(terms, buckets, strict=True) if each["doc_count"]}
        self._statistics = Statistics(answer["hits"]["total"]["value"], round(totals["length"]["value"]), holding)

    def _by_words(self, scope: Query, entries: int) -> None:
        self._add_best({"bool": {"filter": scope, "must": self._words()}}, entries)

    def _by_meaning(self, scope: Query, entries: int) -> None:
        self._note_similarities(self._add_best(some(*self._nearest_in_entries(scope, entries)), entries))

    def _add_neighbours(self, leads: Sequence[Document]) -> None:
        in_runs = [lead for lead in leads if lead.get("run") or lead.get("previous_ids")]
        if not in_runs:
            return
        before = among("memory_id", {memory_id for lead in in_runs for memory_id in lead.get("previous_ids", ())})
        after = among("previous_ids", {lead["memory_id"] for lead in leads})
        scope = every(self._admitted, some(before, after), without(among("entry_id", _entry_ids(leads))))
        entries = min(MAX_HITS, _NEIGHBOURS_PER_LEAD * len(leads))
        scoring = self._nearest_in_entries(scope, entries) if self._vector else [self._words()]
        hits = self._add_best({"bool": {"filter": scope, "should": scoring}}, entries)
        if self._vector:
            self._note_similarities([hit for hit in hits if hit["_score"]])

    def _measure(self, keys: Sequence[str]) -> None:
        """A vector search whose filter admits no more than it asks for is exact, so this needs no script."""
        if keys and self._vector:
            body = {"query": self._nearest(among("key", keys), len(keys)), "size": len(keys), "_source": False}
            self._note_similarities(self._search(body)["hits"]["hits"])

    def _words(self) -> Query:
        return {"match": {"passage_terms": " ".join(self._probe.terms)}}

    def _nearest(self, scope: Query, passages: int) -> Query:
        return {"knn": {"vector": {"vector": self._vector, "k": passages, "filter": scope}}}

    def _nearest_in_entries(self, scope: Query, entries: int) -> list[Query]:
        """Heads are searched apart, so that the many passages of one long text cannot crowd out other entries."""
        later = every(scope, without(HEADS))
        return [self._nearest(every(scope, HEADS), entries), self._nearest(later, _LATER_PASSAGES)]

    def _add_best(self, query: Query, entries: int) -> list[Hit]:
        """Adds the best passage of each of the best entries."""
        body = {"query": query, "size": entries, "collapse": {"field": "entry_id"}, "_source": CANDIDATE_FIELDS}
        hits: list[Hit] = self._search(body | {"track_total_hits": False})["hits"]["hits"]
        self._found.update({hit["_id"]: hit["_source"] for hit in hits})
        return hits

    def _note_similarities(self, hits: Sequence[Hit]) -> None:
        """OpenSearch scores a cosine as (1 + cosine) / 2."""
        self._similarities.update({hit["_id"]: min(1.0, 2 * hit["_score"] - 1) for hit in hits})

    def _latest(self) -> list[Document]:
        """Leaves out what an older, longer version has left behind, where the newer one was found too."""
        by_version = sorted(self._found.values(), key=lambda document: document["version"])
        latest = {document["entry_id"]: document["version"] for document in by_version}
        return [document for document in by_version if document["version"] == latest[document["entry_id"]]]


def _entry_ids(documents: Sequence[Document]) -> set[str]:
    return {document["entry_id"] for document in documents}
