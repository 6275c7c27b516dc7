"""List memories, newest first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from counterfoil.domain.drafts import HIDDEN_TYPES
from counterfoil.domain.filters import Filter, Filters, build_filter
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.schemas import MAX_PAGE_BYTES, CommaList, Label, Page, QueryParams, invalid_field
from counterfoil.domain.text import terms
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.memories.schemas import MemorySummary, Row, with_texts
from counterfoil.features.search.indexing import matches_filter, read_pending_index
from counterfoil.features.search.xmemo_filters import Narrowing, narrowed
from counterfoil.ports.index import ListedEntry
from counterfoil.storage.pagination import MAX_EXAMINED, Cursor, decode_cursor, encode_cursor

if TYPE_CHECKING:
    from counterfoil.domain.text.terms import TextQuery

MAX_OFFSET = 10_000
_MAX_LISTINGS_MERGED = 25
_MAX_ROWS = 1000
_USUAL_ROWS = 100


class IndexedList:
    def __init__(self, services: Services, selection: Filter, words: "TextQuery | None") -> None:
        recent = read_pending_index(services, selection)
        self._services = services
        self._words = words
        self._selection = replace(selection, without=frozenset(recent.entries))
        self._recent = recent.selected
        if words is not None:
            texts = services.store.memories.texts(recent.selected)
            self._recent = [memory for memory, text in zip(recent.selected, texts, strict=True) if words.matches(text)]

    def total(self) -> int:
        return self._services.listing.count(self._selection, self._words) + len(self._recent)

    def newest(self, *, before: str | None, skip: int, limit: int) -> list[MemoryRecord]:
        """Fewer than `limit` means that there are no more."""
        found: list[MemoryRecord] = []
        while len(found) < limit:
            wanted = limit - len(found)
            listed = self._listed(before, skip, wanted)
            ids = [each.entry_id for each in listed]
            memories = self._services.store.memories.get_many(self._selection.workspace_id, ids).values()
            found += [
                each.record for each in memories if matches_filter(each.record, self._selection, self._services.now())
            ]
            if len(listed) < wanted:
                break
            before, skip = listed[-1].position, 0
        return found

    def _listed(self, before: str | None, skip: int, limit: int) -> list[ListedEntry]:
        recent = [
            ListedEntry(each.id, each.position) for each in self._recent if before is None or each.position < before
        ]
        # Recent memories may fall among the skipped ones, so the index skips only what it is sure to.
        skipped = max(0, skip - len(recent))
        indexed = self._services.listing.newest(
            self._selection, self._words, before=before, skip=skipped, limit=skip - skipped + limit
        )
        in_order = sorted([*recent, *indexed], key=lambda each: each.position, reverse=True)
        return in_order[skip - skipped :][:limit]


class ListQuery(QueryParams):
    q: str | None = Field(default=None, max_length=2000, description='Words, "quoted phrases", OR and -word.')
    namespace_id: CommaList = Field(default=[], max_length=100, description="Ids or names, separated by commas.")
    scope: Label | None = None
    user_id: Label | None = None
    agent_id: Label | None = Field(default=None, description="An id or a name.")
    app_id: Label | None = None
    run_id: Label | None = None
    include_playground: bool = False
    limit: int = Field(default=25, ge=1, le=100)
    cursor: Cursor = None
    page: int | None = Field(default=None, ge=1, description=f"From 1, up to offset {MAX_OFFSET}. Not with `cursor`.")
    sort: Literal["newest"] = "newest"

    @model_validator(mode="after")
    def _one_way_of_paging(self) -> Self:
        if self.page and self.cursor:
            raise ValueError("send `page` or `cursor`, not both")
        if self.skipped > MAX_OFFSET:
            raise ValueError(f"`page` reaches up to offset {MAX_OFFSET}; use `cursor` to go further")
        return self

    @property
    def skipped(self) -> int:
        return ((self.page or 1) - 1) * self.limit


class MemoryList(Page[MemorySummary]):
    pass


def list_memories(ctx: RequestContext, query: ListQuery) -> MemoryList:
    filters = Filters(**{name: value for name, value in query if name in Filters.model_fields})
    selection = build_filter(ctx.principal, query.namespace_id, filters)
    words = terms.parse_text_query(query.q) if query.q and not query.q.isspace() else None
    before = decode_cursor("memories", query.cursor)
    by_provenance = query.user_id or query.agent_id or query.app_id or query.run_id
    if words is not None or by_provenance or query.page or len(selection.namespace_ids) > _MAX_LISTINGS_MERGED:
        found = IndexedList(ctx.services, selection, words).newest(
            before=before, skip=query.skipped, limit=query.limit + 1
        )
        page = _page(((memory, True) for memory in found), query.limit)
    else:
        walked = ctx.store.memories.scan(
            ctx.workspace_id, selection.namespace_ids, query.scope, after=before, descending=True, step=query.limit + 1
        )
        page = _page(_marked(ctx.services, walked, query.include_playground), query.limit)
    return MemoryList(data=page.data) if query.page else page


def _marked(
    services: Services, memories: Iterable[MemoryRecord], include_playground: bool
) -> Iterator[tuple[MemoryRecord, bool]]:
    now = services.now()
    for memory in memories:
        hidden = memory.memory_type in HIDDEN_TYPES or (memory.playground and not include_playground)
        yield memory, memory.status == "ready" and memory.is_live(now) and not hidden


def _page(candidates: Iterable[tuple[MemoryRecord, bool]], limit: int) -> MemoryList:
    """A page of the candidates that are marked as shown."""
    rows: list[MemorySummary] = []
    reached, examined, size = "", 0, 0
    for memory, shown in islice(candidates, MAX_EXAMINED):
        if shown:
            if len(rows) == limit or size > MAX_PAGE_BYTES:
                return MemoryList(data=rows, next_cursor=encode_cursor("memories", reached))
            rows.append(MemorySummary.of(memory))
            size += len(rows[-1].model_dump_json().encode())
        reached, examined = memory.position, examined + 1
    return MemoryList(data=rows, next_cursor=encode_cursor("memories", reached) if examined == MAX_EXAMINED else None)


class CountedQuery(Narrowing, ListQuery):
    """The parameters of both styles. An A-style call is held to `ListQuery` as well."""

    limit: int = Field(
        default=25,
        ge=1,
        description=f"Up to 100. B-style, it defaults to {_USUAL_ROWS} and a page ends at {_MAX_ROWS} rows.",
    )
    offset: int = Field(default=0, ge=0, le=MAX_OFFSET, description="Makes the call B-style, as `path` does.")


class CountedList(MemoryList):
    memories: list[Row] = Field(description="The memories of `data`, whole.")
    total: int = Field(description="How many match, on every page.")


def list_counted(ctx: RequestContext, query: CountedQuery) -> CountedList:
    if query.offset and (query.cursor or query.page):
        raise invalid_field("offset", "cannot be sent with `cursor` or `page`")
    limit = min(query.limit, _MAX_ROWS) if "limit" in query.model_fields_set else _USUAL_ROWS
    skip = query.offset or ((query.page or 1) - 1) * limit
    if skip > MAX_OFFSET:
        raise invalid_field("page", f"reaches up to offset {MAX_OFFSET}; use `cursor` to go further")
    of_a = {name: getattr(query, name) for name in ListQuery.model_fields.keys() & Filters.model_fields.keys()}
    selection = narrowed(ctx.principal, query, Filters(**of_a), query.namespace_id)
    browser = IndexedList(
        ctx.services, selection, terms.parse_text_query(query.q) if query.q and not query.q.isspace() else None
    )
    before = decode_cursor("memories", query.cursor)
    results: list[Any] = ctx.services.gather(
        lambda: browser.newest(before=before, skip=skip, limit=limit + 1), browser.total
    )
    found, total = results
    page = list(with_texts(ctx.services, found[:limit], copies=2))
    return CountedList(
        data=[MemorySummary.of(memory) for memory, _ in page],
        memories=[Row.of(memory, text) for memory, text in page],
        total=total,
        next_cursor=encode_cursor("memories", page[-1][0].position) if len(found) > len(page) else None,
    )
