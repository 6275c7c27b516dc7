"""Selections and text queries in OpenSearch's query language. Users' text only ever becomes a value."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from counterfoil.adapters.aws.opensearch.connection import MAX_HITS, Connection, Hit
from counterfoil.adapters.aws.opensearch.documents import (
    CANDIDATE_FIELDS,
    Document,
    sortable_time,
    to_candidate,
    vector_values,
)
from counterfoil.common.parallel import gather
from counterfoil.domain.filters import AnyOf, Between, Clause, Filter, Like, Not
from counterfoil.domain.text.terms import Phrase, TextQuery
from counterfoil.ports.index import CandidateSet, IndexQuery, Statistics

Query = dict[str, Any]
FIRST_PASSAGES: Query = {"term": {"number": 0}}
HAS_PASSAGES: Query = {"range": {"passage_count": {"gt": 0}}}
_LATER_PASSAGES = 1000
"""How many passages past the first of their entries a vector search weighs."""
_NEIGHBOURS_PER_HIT = 16
"""Four in a straight run. Writes that raced can share the memories before them."""


def all_of(*queries: Query) -> Query:
    return {"bool": {"filter": queries}}


def any_of(*queries: Query) -> Query:
    return {"bool": {"should": queries, "minimum_should_match": 1}} if queries else {"match_none": {}}


def negate(query: Query) -> Query:
    return {"bool": {"must_not": query}}


def one_of(field: str, values: Iterable[str]) -> Query:
    return {"terms": {field: sorted(values)}}


def equal(field: str, value: str | int) -> Query:
    return {"term": {field: value}}


def in_range(field: str, **bounds: str) -> Query:
    return {"range": {field: bounds}}


def filter_query(selection: Filter) -> Query:
    tests = [equal("workspace_id", selection.workspace_id), one_of("namespace_id", selection.namespace_ids)]
    tests += map(_clause, selection.clauses)
    if selection.since is not None:
        tests.append(in_range("occurred_at", gte=sortable_time(selection.since)))
    if selection.until is not None:
        tests.append(in_range("occurred_at", lte=sortable_time(selection.until)))
    if selection.without:
        tests.append(negate(one_of("entry_id", selection.without)))
    return all_of(*tests)


def list_query(selection: Filter, words: TextQuery | None) -> Query:
    """One document for each matching entry."""
    if words is None:
        return all_of(filter_query(selection), FIRST_PASSAGES)
    alternatives = (all_of(*map(_phrase, phrases)) for phrases in words.alternatives)
    return all_of(filter_query(selection), FIRST_PASSAGES, any_of(*alternatives))


def _clause(clause: Clause) -> Query:
    match clause:
        case AnyOf(tags):
            return one_of("tags", tags)
        case Between(low, high):
            return in_range("tags", gte=low, lt=high)
        case Like(parts):
            return {"wildcard": {"tags": {"value": "*".join(re.sub(r"[*?\\]", r"\\\g<0>", part) for part in parts)}}}
        case Not(inner):
            return negate(_clause(inner))


def _phrase(phrase: Phrase) -> Query:
    query = {"match_phrase": {"entry_terms": " ".join(phrase.terms)}}
    return negate(query) if phrase.excluded else query


class CandidateSearch:
    """Holds what one search has found so far. Its requests run on several threads, and each adds its own hits."""

    def __init__(self, connection: Connection, selection: Filter, probe: IndexQuery, timeout: float) -> None:
        self._search = partial(connection.search, timeout=timeout)
        self._admitted = all_of(filter_query(selection), HAS_PASSAGES)
        self._probe = probe
        self._vector = None if probe.vector is None else vector_values(probe.vector)
        self._found: dict[str, Document] = {}
        self._similarities: dict[str, float] = {}
        self._statistics = Statistics(0, 0, {})

    def pool(self) -> CandidateSet:
        scopes = [self._admitted]
        if periods := self._probe.periods:
            named = (in_range("occurred_at", gte=sortable_time(start), lt=sortable_time(end)) for start, end in periods)
            scopes.append(all_of(self._admitted, any_of(*named)))
        arms = [self._by_words] if self._probe.terms else []
        arms += [self._by_meaning] if self._vector else []
        depth = min(self._probe.depth, MAX_HITS)
        gather(self._count, *(partial(arm, scope, depth) for scope in scopes for arm in arms))

        leads = list(self._found.values())
        unmeasured = [key for key in self._found if key not in self._similarities][:MAX_HITS]
        gather(partial(self._add_neighbours, leads), partial(self._measure, unmeasured))

        wanted = frozenset(self._probe.terms)
        candidates = [to_candidate(each, wanted, self._similarities.get(each["key"])) for each in self._latest()]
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
        self._note_similarities(self._add_best(any_of(*self._nearest_in_entries(scope, entries)), entries))

    def _add_neighbours(self, leads: Sequence[Document]) -> None:
        in_runs = [lead for lead in leads if lead.get("run") or lead.get("previous_ids")]
        if not in_runs:
            return
        before = one_of("memory_id", {memory_id for lead in in_runs for memory_id in lead.get("previous_ids", ())})
        after = one_of("previous_ids", {lead["memory_id"] for lead in leads})
        scope = all_of(self._admitted, any_of(before, after), negate(one_of("entry_id", _entry_ids(leads))))
        entries = min(MAX_HITS, _NEIGHBOURS_PER_HIT * len(leads))
        scoring = self._nearest_in_entries(scope, entries) if self._vector else [self._words()]
        hits = self._add_best({"bool": {"filter": scope, "should": scoring}}, entries)
        if self._vector:
            self._note_similarities([hit for hit in hits if hit["_score"]])

    def _measure(self, keys: Sequence[str]) -> None:
        """A vector search whose filter admits no more than it asks for is exact, so this needs no script."""
        if keys and self._vector:
            body = {"query": self._nearest(one_of("key", keys), len(keys)), "size": len(keys), "_source": False}
            self._note_similarities(self._search(body)["hits"]["hits"])

    def _words(self) -> Query:
        return {"match": {"passage_terms": " ".join(self._probe.terms)}}

    def _nearest(self, scope: Query, passages: int) -> Query:
        return {"knn": {"vector": {"vector": self._vector, "k": passages, "filter": scope}}}

    def _nearest_in_entries(self, scope: Query, entries: int) -> list[Query]:
        """Heads are searched apart, so that the many passages of one long text cannot crowd out other entries."""
        later = all_of(scope, negate(FIRST_PASSAGES))
        return [self._nearest(all_of(scope, FIRST_PASSAGES), entries), self._nearest(later, _LATER_PASSAGES)]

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
