"""What API B's search and its context pack share: the candidates for a query, weighed by what each memory says of
its own worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated, Literal, NamedTuple, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, Field, FiniteFloat, model_validator

from counterfoil.domain.drafts import WORKING
from counterfoil.domain.filters import Filter, Filters
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import Instant, Label, QueryParams, ResponseBody
from counterfoil.domain.text.terms import search_terms, terms
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.memories.schemas import Row, with_texts
from counterfoil.features.search.engine import find
from counterfoil.features.search.listing import MAX_OFFSET, IndexedList
from counterfoil.features.search.ranking import Ranked, Why
from counterfoil.features.search.search import AsOf, QueryText, ReferenceTime, Rerank, record_recall
from counterfoil.features.search.xmemo_filters import Narrowing, narrowed

MAX_CANDIDATES = 1000
MAX_RESULTS = 200
_LEAST_CANDIDATES = 10
_LEAST_CANDIDATES_FILTERED_LATE = 200
_WORKING_PREFERENCE = 1.5


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError("must be an IANA time zone, such as Asia/Tokyo") from None
    return name


class Retrieval(Narrowing):
    query: QueryText = Field(description="`*` ranks nothing, and takes the newest first.")
    threshold: FiniteFloat | None = Field(default=None, description="The least `similarity` that a result may have.")
    prefer_working: bool = Field(default=False, description="Ranks memories of type `working` higher.")
    candidate_count: int | None = Field(
        default=None, ge=1, le=MAX_CANDIDATES, description="How many matches are weighed. Left out, twice the limit."
    )
    since: Instant | None = Field(default=None, description="At or after this time.")
    until: Instant | None = Field(default=None, description="Before this time.")
    time_order: Literal["asc", "desc"] | None = Field(default=None, description="Orders the results by time.")
    temporal_axis_mode: Literal["created_at", "updated_at", "split_filter_created_order_updated"] | None = Field(
        default=None, description="Which time `since`, `until` and `time_order` mean. Left out, `occurred_at`."
    )
    query_mode: Literal["topic", "activity_log"] = Field(
        default="topic", description="`activity_log` takes everything from `since` to `until`, whatever the query."
    )
    owner_timezone: Annotated[Label, AfterValidator(_known_zone)] | None = Field(
        default=None, description='Where days begin, for "yesterday" and for the dates in a pack. Left out, UTC.'
    )
    reference_time: ReferenceTime = None
    as_of: AsOf = None
    rerank: Rerank = None

    @model_validator(mode="after")
    def _has_a_window(self) -> Self:
        if self.since and self.until and self.until <= self.since:
            raise ValueError("`until` must be later than `since`")
        if self.query_mode == "activity_log" and not (self.since and self.until):
            raise ValueError("`activity_log` needs both `since` and `until`")
        if self.as_of and (self.is_feed or self.status != "active"):
            raise ValueError("`as_of` needs words to search for, and the status `active`")
        return self

    @property
    def is_feed(self) -> bool:
        return self.query.strip() == "*" or self.query_mode == "activity_log"

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.owner_timezone) if self.owner_timezone else UTC

    @property
    def filters_late(self) -> bool:
        """The index knows only `occurred_at`, so a window on another time is applied to the candidates."""
        return bool(self.temporal_axis_mode and (self.since or self.until))

    def is_in_window(self, memory: MemoryRecord) -> bool:
        if not self.filters_late:
            return True
        moment = memory.updated_at if self.temporal_axis_mode == "updated_at" else memory.created_at
        return (not self.since or self.since <= moment) and (not self.until or moment < self.until)

    def place_in_time(self, memory: MemoryRecord) -> tuple[datetime, str]:
        times = {None: memory.occurred_at, "created_at": memory.created_at}
        return times.get(self.temporal_axis_mode, memory.updated_at), memory.position


class Match(NamedTuple):
    memory: MemoryRecord
    score: float
    ranked: Ranked | None = None
    """None in a feed, where nothing is ranked."""

    @property
    def similarity(self) -> float | None:
        return self.ranked.similarity if self.ranked else None


@dataclass(frozen=True)
class Retrieved:
    matches: list[Match]
    """The best first."""
    below_threshold: int
    mode: Literal["hybrid", "keyword", "feed"]
    degraded: str | None = None


def selection_of(principal: Principal, request: Retrieval) -> Filter:
    until = request.until and request.until - timedelta(microseconds=1)
    return narrowed(principal, request, None if request.filters_late else Filters(since=request.since, until=until))


def retrieve(
    ctx: RequestContext, selection: Filter, request: Retrieval, wanted: int, hint: str | None = None
) -> Retrieved:
    """Candidates for `wanted` results. `hint` is searched for along with the query."""
    least = _LEAST_CANDIDATES_FILTERED_LATE if request.filters_late else _LEAST_CANDIDATES
    count = max(wanted, request.candidate_count or max(2 * wanted, least))
    if request.is_feed:
        ctx.rate_limiter.charge(searches=1)
        return Retrieved([Match(memory, 1.0) for memory in _feed(ctx.services, selection, request, count)], 0, "feed")
    findings = find(
        ctx.services,
        selection,
        f"{request.query}\n{hint}" if hint else request.query,
        limit=count,
        scope=request.scope,
        reference_time=(request.reference_time or request.as_of or ctx.now()).astimezone(request.zone),
        as_of=request.as_of,
        rerank=request.rerank,
        rates=ctx.rate_limiter,
    )
    if findings.index_outage and request.status != "active":
        raise findings.index_outage  # It would look like an empty result.
    matches = [
        Match(memory, ranked.score * weight_of(memory, request.prefer_working), ranked)
        for memory, ranked in findings.found
        if request.is_in_window(memory)
    ]
    floor = request.threshold
    kept = [each for each in matches if floor is None or each.similarity is None or each.similarity >= floor]
    kept.sort(key=lambda match: match.score, reverse=True)
    return Retrieved(kept, len(matches) - len(kept), findings.mode, findings.degraded)


def weight_of(memory: MemoryRecord, prefer_working: bool) -> float:
    """At most 1. It settles near ties, and cannot lift a poor match over a good one."""
    weight = (0.7 + 0.3 * memory.importance) * (0.7 + 0.3 * memory.confidence)
    return weight / _WORKING_PREFERENCE if prefer_working and memory.memory_type != WORKING else weight


def in_asked_order(matches: Sequence[Match], request: Retrieval) -> list[Match]:
    if request.time_order is None:
        return list(matches)
    return sorted(matches, key=lambda each: request.place_in_time(each.memory), reverse=request.time_order == "desc")


def _feed(services: Services, selection: Filter, request: Retrieval, count: int) -> list[MemoryRecord]:
    browser = IndexedList(services, selection, None)
    if not (request.time_order or request.temporal_axis_mode or request.query_mode == "activity_log"):
        return browser.newest(before=None, skip=0, limit=count)
    # The index lists in the order of writing, so the nearer end of that list is read, and sorted by the time asked for.
    oldest_first = request.time_order == "asc"
    skip = min(max(browser.total() - MAX_CANDIDATES, 0), MAX_OFFSET) if oldest_first and not request.filters_late else 0
    memories = filter(request.is_in_window, browser.newest(before=None, skip=skip, limit=MAX_CANDIDATES))
    return sorted(memories, key=request.place_in_time, reverse=not oldest_first)[:count]


class RecallQuery(Retrieval, QueryParams):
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


class Results(ResponseBody):
    results: list[Result]
    coverage: float = Field(ge=0, le=1, description="The share of the query's search terms that the results hold.")
    truncated: bool = Field(description="Results were left out to keep the answer near 4 MiB.")
    mode: Literal["hybrid", "keyword", "feed"]
    degraded: str | None = Field(description="Why the search was less than whole, if it was.")
    receipt_id: str
    query_salt: str = Field(description="Opens the receipt's commitment to the query. It is not stored.")


def recall(ctx: RequestContext, request: RecallQuery) -> Results:
    selection = selection_of(ctx.principal, request)
    retrieved = retrieve(ctx, selection, request, request.limit)
    best = in_asked_order(retrieved.matches[: request.limit], request)
    texts = [text for _, text in with_texts(ctx.services, (match.memory for match in best))]
    results = [_result(match, text, request) for match, text in zip(best, texts, strict=False)]
    returned = [match.memory for match in best[: len(results)]]
    recorded = record_recall(ctx, selection, request.query, request.scope, returned, mode=retrieved.mode)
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
