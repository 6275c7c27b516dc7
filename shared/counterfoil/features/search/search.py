"""What every kind of search shares: the fields of its question, and the receipt that it leaves."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from counterfoil.common.observability import timed
from counterfoil.domain.drafts import Text
from counterfoil.domain.filters import Filter, Filters, build_filter
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import commitments, new_receipt, new_salt
from counterfoil.domain.schemas import Instant, Label, RequestBody, ResponseBody
from counterfoil.domain.text.passages import Location, count_tokens, cut_to_fit, locate
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.search.engine import SearchHit, find
from counterfoil.features.search.ranking import Why

QueryText = Annotated[Text, Field(min_length=1, max_length=2000)]
ReferenceTime = Annotated[Instant | None, Field(description='What "last week" is counted from.')]
AsOf = Annotated[Instant | None, Field(description="Searches the versions that were active at this time.")]
Rerank = Annotated[bool | None, Field(description="Left out, true if the server has a reranker.")]
# A scrap shorter than this tells a model nothing.
_MIN_CUT_TOKENS = 32


class Recorded(NamedTuple):
    receipt_id: str
    query_salt: str


def record_recall(
    ctx: RequestContext,
    selection: Filter,
    query: str,
    scope: str | None,
    returned: Sequence[MemoryRecord],
    **facts: Any,
) -> Recorded:
    """Every search calls this before it answers."""
    ctx.rate_limiter.charge(searches=1)
    with timed("receipts"):
        salt = new_salt()
        receipt = new_receipt(
            "memory.recall",
            ctx.workspace_id,
            ctx.principal.provenance,
            ctx.now(),
            selection.namespace_ids,
            commitments=commitments(salt, query=query, scope=scope, run_id=ctx.principal.run_id),
            hits=[{"memory_id": memory.id, "version": memory.version} for memory in returned],
            **facts,
        )
        writes = ctx.store.receipts.create(receipt)
    ctx.commit(writes, outage_code="recall_receipt_unavailable")
    return Recorded(receipt.id, salt)


class SearchIn(RequestBody):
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


class Hit(ResponseBody):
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


class MemorySearchResult(ResponseBody):
    hits: list[Hit]
    mode: Literal["hybrid", "keyword"]
    degraded: str | None = Field(description="Why the search was less than whole, if it was.")
    used_tokens: int
    receipt_id: str
    query_salt: str = Field(description="Opens the receipt's commitment to the query. It is not stored.")


def search_memories(ctx: RequestContext, request: SearchIn) -> MemorySearchResult:
    filters = request.all_filters()
    selection = build_filter(ctx.principal, request.namespace_ids, filters)
    findings = find(
        ctx.services,
        selection,
        request.query,
        limit=request.k,
        scope=filters.scope,
        reference_time=request.reference_time,
        as_of=request.as_of,
        rerank=request.rerank,
        rates=ctx.rate_limiter,
    )
    hits = _within_budget(ctx.services, findings.found, request.token_budget)
    returned = [found.memory for found in findings.found[: len(hits)]]
    recorded = record_recall(ctx, selection, request.query, filters.scope, returned, mode=findings.mode)
    return MemorySearchResult(
        hits=hits,
        mode=findings.mode,
        degraded=findings.degraded,
        used_tokens=sum(count_tokens(hit.content) for hit in hits),
        **recorded._asdict(),
    )


def _within_budget(services: Services, found: Sequence[SearchHit], tokens_left: int) -> list[Hit]:
    hits: list[Hit] = []
    for (memory, ranked), text in zip(
        found, services.store.memories.texts([each.memory for each in found]), strict=True
    ):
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
