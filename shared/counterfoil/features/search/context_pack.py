"""A context pack: memories as dated and cited lines for a prompt, within a token budget."""

from dataclasses import replace
from datetime import datetime
from typing import Literal

from pydantic import Field

from counterfoil.domain.drafts import KNOWLEDGE
from counterfoil.domain.filters import Not, equals
from counterfoil.domain.memories import REMINDER, MemoryRecord, is_completed, metadata_time
from counterfoil.domain.schemas import Label, RequestBody, ResponseBody
from counterfoil.domain.text.passages import MAX_PASSAGE_CHARACTERS, count_tokens
from counterfoil.features.context import RequestContext
from counterfoil.features.search.packing import Line, choose, without_repeats
from counterfoil.features.search.recall import (
    MAX_RESULTS,
    Match,
    Retrieval,
    coverage,
    in_asked_order,
    retrieve,
    selection_of,
)
from counterfoil.features.search.search import QueryText, record_recall
from counterfoil.features.search.xmemo_filters import ANY, AUTO

AnswerStatus = Literal["supported", "partially_supported", "no_confirmed_answer"]


class ContextIn(Retrieval, RequestBody):
    memory_type: Label = Field(default=AUTO, description="A pattern, like `path`. `auto` is every type.")
    prefer_working: bool = Field(default=True, description="Ranks memories of type `working` higher.")
    max_items: int = Field(default=8, ge=1, le=MAX_RESULTS)
    max_tokens: int = Field(default=1500, ge=1, le=1_000_000, description="Bounds `context_text`.")
    limit: int | None = Field(default=None, ge=1, le=MAX_RESULTS, description="How many candidates to choose from.")
    include_knowledge: bool = Field(default=False, description="Also takes memories of type `knowledge`.")
    hypothetical_answer: QueryText | None = Field(default=None, description="Searched for along with the query.")


class ContextItem(ResponseBody):
    id: str
    memory_id: str = Field(description="The same as `id`.")
    namespace_id: str
    content: str = Field(description="What the pack holds of the memory: its best passage, perhaps cut.")
    truncated: bool = Field(description="The memory holds more than `content`.")
    tokens: int = Field(description="Of its line, with the date and the citation.")
    score: float
    similarity: float | None
    path: str | None
    bucket: str
    scope: str | None
    memory_type: str
    source: str | None
    receipt_id: str
    occurred_at: datetime
    created_at: datetime


class Budget(ResponseBody):
    max_items: int
    max_tokens: int
    used_items: int
    used_tokens: int = Field(description="Of `context_text`. Four ASCII characters are a token, as is any other one.")
    candidate_items: int = Field(description="The used and the skipped.")
    skipped_items: int = Field(description="The sum of the next three.")
    filtered_items: int = Field(description="Below `threshold`.")
    structured_skipped_items: int = Field(description="Near-repeats of a better candidate.")
    budget_skipped_items: int = Field(description="Left out for `max_items` or `max_tokens`.")
    truncated_items: int
    selection_strategy: Literal["top-primary-plus-stable-value-density"] = "top-primary-plus-stable-value-density"
    budget_tradeoff: bool = Field(description="A better candidate gave way to a shorter one.")
    token_scope: Literal["context_text"] = "context_text"


class RetrievalPlan(ResponseBody):
    mode: Literal["hybrid", "keyword", "feed"]
    degraded: str | None = Field(description="Why the search was less than whole, if it was.")
    memory_type: str
    prefer_working: bool
    include_knowledge: bool


class ContextPack(ResponseBody):
    version: Literal["value-density-v2"] = "value-density-v2"
    query: str
    retrieval_plan: RetrievalPlan
    budget: Budget
    items: list[ContextItem]
    context_text: str
    coverage: float = Field(ge=0, le=1, description="The share of the query's search terms that the items hold.")
    answer_status: AnswerStatus = Field(description="Whether `coverage` is at least a half, is less, or is zero.")
    receipt_id: str
    query_salt: str = Field(description="Opens the receipt's commitment to the query. It is not stored.")


def build_context(ctx: RequestContext, request: ContextIn) -> ContextPack:
    selection = selection_of(ctx.principal, request)
    if request.memory_type in (AUTO, ANY) and not request.include_knowledge:
        selection = replace(selection, clauses=(*selection.clauses, Not(equals("memory_type", KNOWLEDGE))))
    wanted = request.limit or request.max_items
    retrieved = retrieve(ctx, selection, request, wanted, request.hypothetical_answer)
    matches = retrieved.matches[: request.limit]
    texts = ctx.store.memories.texts([match.memory for match in matches])
    lines = [_line(place, match, texts[place], request) for place, match in enumerate(matches)]
    # In a feed the same words at another time are another event.
    distinct = lines if request.is_feed else without_repeats(lines)
    chosen = choose(distinct, request.max_items, request.max_tokens)

    line_of = {matches[line.place].memory.id: line for line in chosen}
    used = in_asked_order([matches[line.place] for line in chosen], request)
    shown = [line_of[match.memory.id] for match in used]
    items = [_item(match, line, texts[line.place]) for match, line in zip(used, shown, strict=True)]
    context_text = "".join(line.text for line in shown).removesuffix("\n")
    candidates = len(matches) + retrieved.below_threshold
    budget = Budget(
        max_items=request.max_items,
        max_tokens=request.max_tokens,
        used_items=len(items),
        used_tokens=count_tokens(context_text),
        candidate_items=candidates,
        skipped_items=candidates - len(items),
        filtered_items=retrieved.below_threshold,
        structured_skipped_items=len(lines) - len(distinct),
        budget_skipped_items=len(distinct) - len(chosen),
        truncated_items=sum(item.truncated for item in items),
        budget_tradeoff=any(line.place != best.place for line, best in zip(chosen, distinct, strict=False)),
    )
    covered = coverage(request, [item.content for item in items])
    returned = [match.memory for match in used]
    recorded = record_recall(ctx, selection, request.query, request.scope, returned, mode=retrieved.mode)
    return ContextPack(
        query=request.query,
        retrieval_plan=RetrievalPlan.model_validate(vars(request) | vars(retrieved)),
        budget=budget,
        items=items,
        context_text=context_text,
        coverage=covered,
        answer_status="supported" if covered >= 0.5 else "partially_supported" if covered else "no_confirmed_answer",
        **recorded._asdict(),
    )


def _line(place: int, match: Match, text: str, request: ContextIn) -> Line:
    memory, ranked = match.memory, match.ranked
    passage = text[ranked.start : ranked.end] if ranked else text.lstrip()[:MAX_PASSAGE_CHARACTERS]
    date = memory.occurred_at.astimezone(request.zone).date().isoformat()
    return Line(place, match.score, date, passage.strip(), f"{_kind(memory, request)} {memory.id}")


def _kind(memory: MemoryRecord, request: ContextIn) -> str:
    """What a model must know so as not to take the line for a standing fact."""
    if memory.lifecycle != "active":
        return f"{memory.lifecycle} memory"
    if memory.memory_type != REMINDER:
        return "memory"
    if is_completed(memory):
        return "completed reminder"
    due_at = metadata_time(memory, "due_at")
    return f"due {due_at.astimezone(request.zone):%Y-%m-%d %H:%M %Z}, reminder" if due_at else "open reminder"


def _item(match: Match, line: Line, text: str) -> ContextItem:
    about = {
        "memory_id": match.memory.id,
        "content": line.content,
        "truncated": line.content != text.strip(),
        "tokens": line.tokens,
        "score": match.score,
        "similarity": match.similarity,
    }
    return ContextItem.model_validate(vars(match.memory) | about)
