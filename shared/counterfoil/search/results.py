"""API B's search, whose results are whole memories."""

from typing import Literal

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.memories.reading.rows import Row, with_texts
from counterfoil.search.asking import record_recall
from counterfoil.search.ranking import Why
from counterfoil.search.retrieval import (
    MAX_RESULTS,
    Match,
    Retrieval,
    in_asked_order,
    retrieve,
    selection_of,
    weight_of,
)
from counterfoil.search.text.words import search_terms, terms
from counterfoil.services import Services
from counterfoil.shapes import Answer, Query


class RecallQuery(Retrieval, Query):
    limit: int = Field(default=5, ge=1, le=MAX_RESULTS)
    explain: bool = Field(default=False, description="Says for each result how its score came about.")


class Explanation(Why):
    relevance: float = Field(description="The sum of the signals.")
    weight: float = Field(description="From importance, confidence and `prefer_working`. Times relevance, the score.")


class Result(Row):
    score: float = Field(ge=0, le=1)
    similarity: float | None = Field(description="The cosine with the query. Null where no vectors were compared.")
    passage: str | None = Field(description="The part that matched best, if the memory has several.")
    explanation: Explanation | None = Field(default=None, exclude_if=lambda given: given is None)


class Results(Answer):
    results: list[Result]
    coverage: float = Field(ge=0, le=1, description="The share of the query's search terms that the results hold.")
    truncated: bool = Field(description="Results were left out to keep the answer near 4 MiB.")
    mode: Literal["hybrid", "keyword", "feed"]
    degraded: str | None = Field(description="Why the search was less than whole, if it was.")
    receipt_id: str
    query_salt: str = Field(description="Opens the receipt's commitment to the query. It is not stored.")


def recall(services: Services, caller: Caller, request: RecallQuery) -> Results:
    selection = selection_of(caller, request)
    retrieved = retrieve(services, caller, selection, request, request.limit)
    best = in_asked_order(retrieved.matches[: request.limit], request)
    texts = [text for _, text in with_texts(services, (match.memory for match in best))]
    results = [_result(match, text, request) for match, text in zip(best, texts, strict=False)]
    returned = [match.memory for match in best[: len(results)]]
    recorded = record_recall(services, caller, selection, request.query, request.scope, returned, mode=retrieved.mode)
    return Results(
        results=results,
        coverage=coverage(request, [each.passage or each.content for each in results]),
        truncated=len(results) < len(best),
        mode=retrieved.mode,
        degraded=retrieved.degraded,
        **recorded._asdict(),
    )


def coverage(request: Retrieval, texts: list[str]) -> float:
    """A feed asks for no terms, so any result covers it."""
    if request.is_feed:
        return float(bool(texts))
    asked = set(search_terms(request.query))
    return len(asked.intersection(terms("\n".join(texts)))) / max(len(asked), 1)


def _result(match: Match, text: str, request: RecallQuery) -> Result:
    memory, score, ranked = match
    passage = text[ranked.start : ranked.end] if ranked else text
    explanation = None
    if request.explain and ranked:
        weight = weight_of(memory, request.prefer_working)
        explanation = Explanation(**vars(ranked.why), relevance=ranked.score, weight=weight)
    elif request.explain:
        explanation = Explanation(signals={"time": 1.0}, summary="Listed by time.", relevance=1.0, weight=1.0)
    return Result.of(
        memory,
        text,
        score=score,
        similarity=match.similarity,
        passage=None if passage.strip() == text.strip() else passage,
        explanation=explanation,
    )
