"""API A's search: find, fit the hits to a token budget, and record the search before answering."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from counterfoil.access.callers import Caller, Provenance
from counterfoil.documents.locate import Location, locate
from counterfoil.memories.texts import texts_of
from counterfoil.search.asking import AsOf, QueryText, ReferenceTime, Rerank, record_recall
from counterfoil.search.finding import Found, find
from counterfoil.search.ranking import Why
from counterfoil.search.selecting.filters import Filters, selection_for
from counterfoil.search.text.budget import count_tokens, cut_to_fit
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label

# A scrap shorter than this tells a model nothing.
_MIN_CUT_TOKENS = 32


class SearchIn(Body):
    query: QueryText
    namespace_ids: list[Label] | None = Field(
        default=None, min_length=1, max_length=100, description="Ids or names. Left out, every namespace in reach."
    )
    agent_id: Label | None = Field(default=None, description="The same as `filters.agent_id`.")
    scope: Label | None = Field(default=None, description="The same as `filters.scope`.")
    k: int = Field(default=8, ge=1, le=50)
    token_budget: int = Field(default=4000, ge=200, le=32_000, description="Bounds the hits' content together.")
    filters: Filters = Filters()
    reference_time: ReferenceTime = None
    as_of: AsOf = None
    rerank: Rerank = None

    @model_validator(mode="after")
    def _said_once(self) -> Self:
        for name, value in self._shorthands().items():
            if getattr(self.filters, name) not in (None, value):
                raise ValueError(f"`{name}` and `filters.{name}` differ")
        return self

    def all_filters(self) -> Filters:
        return self.filters.model_copy(update=self._shorthands())

    def _shorthands(self) -> dict[str, str]:
        return {name: value for name, value in (("agent_id", self.agent_id), ("scope", self.scope)) if value}


class Hit(Answer):
    memory_id: str
    namespace_id: str
    content: str = Field(description="The memory's best passage.")
    truncated: bool = Field(description="The memory holds more than `content`.")
    location: Location = Field(description="Where the passage is, in a document that has pages or headings.")
    score: float = Field(ge=0, le=1)
    why: Why
    receipt_id: str
    receipt_hash: str
    metadata: dict[str, Any]
    source: str | None
    scope: str | None
    path: str | None
    provenance: Provenance
    claimed_provenance: dict[str, Any] | None = Field(description="For an import, its `title`, `filename` or `url`.")
    occurred_at: datetime
    created_at: datetime


class MemorySearchResult(Answer):
    hits: list[Hit]
    mode: Literal["hybrid", "keyword"]
    degraded: str | None = Field(description="Why the search was less than whole, if it was.")
    used_tokens: int
    receipt_id: str
    query_salt: str = Field(description="Opens the receipt's commitment to the query. It is not stored.")


def search_memories(services: Services, caller: Caller, request: SearchIn) -> MemorySearchResult:
    filters = request.all_filters()
    selection = selection_for(caller, request.namespace_ids, filters)
    findings = find(
        services,
        selection,
        request.query,
        limit=request.k,
        scope=filters.scope,
        reference_time=request.reference_time,
        as_of=request.as_of,
        rerank=request.rerank,
        rates=caller.rates,
    )
    hits = _within_budget(services, findings.found, request.token_budget)
    returned = [found.memory for found in findings.found[: len(hits)]]
    recorded = record_recall(services, caller, selection, request.query, filters.scope, returned, mode=findings.mode)
    return MemorySearchResult(
        hits=hits,
        mode=findings.mode,
        degraded=findings.degraded,
        used_tokens=sum(count_tokens(hit.content) for hit in hits),
        **recorded._asdict(),
    )


def _within_budget(services: Services, found: Sequence[Found], tokens_left: int) -> list[Hit]:
    hits: list[Hit] = []
    for (memory, ranked), text in zip(found, texts_of(services, [each.memory for each in found]), strict=True):
        passage = text[ranked.start : ranked.end]
        content = cut_to_fit(passage, tokens_left)
        if content != passage and tokens_left < _MIN_CUT_TOKENS:
            break
        tokens_left -= count_tokens(content)
        about = {
            "memory_id": memory.id,
            "content": content,
            "truncated": content.strip() != text.strip(),
            "location": locate(text, ranked.start, ranked.end),
            "score": ranked.score,
            "why": ranked.why,
        }
        hits.append(Hit.model_validate(vars(memory) | about))
    return hits
