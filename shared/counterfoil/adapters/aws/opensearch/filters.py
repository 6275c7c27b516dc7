"""Selections and text queries in OpenSearch's query language. Users' text only ever becomes a value."""

import re
from collections.abc import Iterable
from typing import Any

from counterfoil.adapters.aws.opensearch.documents import sortable
from counterfoil.domain.filters import AnyOf, Between, Clause, Filter, Like, Not
from counterfoil.domain.text.terms import Phrase, TextQuery

Query = dict[str, Any]

HEADS: Query = {"term": {"number": 0}}
PASSAGES: Query = {"range": {"passage_count": {"gt": 0}}}


def every(*queries: Query) -> Query:
    return {"bool": {"filter": queries}}


def some(*queries: Query) -> Query:
    return {"bool": {"should": queries, "minimum_should_match": 1}} if queries else {"match_none": {}}


def without(query: Query) -> Query:
    return {"bool": {"must_not": query}}


def among(field: str, values: Iterable[str]) -> Query:
    return {"terms": {field: sorted(values)}}


def equal(field: str, value: str | int) -> Query:
    return {"term": {field: value}}


def within(field: str, **bounds: str) -> Query:
    return {"range": {field: bounds}}


def selected(selection: Filter) -> Query:
    tests = [equal("workspace_id", selection.workspace_id), among("namespace_id", selection.namespace_ids)]
    tests += map(_clause, selection.clauses)
    if selection.since is not None:
        tests.append(within("occurred_at", gte=sortable(selection.since)))
    if selection.until is not None:
        tests.append(within("occurred_at", lte=sortable(selection.until)))
    if selection.without:
        tests.append(without(among("entry_id", selection.without)))
    return every(*tests)


def listed(selection: Filter, words: TextQuery | None) -> Query:
    """One document for each matching entry."""
    if words is None:
        return every(selected(selection), HEADS)
    alternatives = (every(*map(_phrase, phrases)) for phrases in words.alternatives)
    return every(selected(selection), HEADS, some(*alternatives))


def _clause(clause: Clause) -> Query:
    match clause:
        case AnyOf(tags):
            return among("tags", tags)
        case Between(low, high):
            return within("tags", gte=low, lt=high)
        case Like(parts):
            return {"wildcard": {"tags": {"value": "*".join(re.sub(r"[*?\\]", r"\\\g<0>", part) for part in parts)}}}
        case Not(inner):
            return without(_clause(inner))


def _phrase(phrase: Phrase) -> Query:
    query = {"match_phrase": {"entry_terms": " ".join(phrase.terms)}}
    return without(query) if phrase.excluded else query
