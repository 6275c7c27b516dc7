"""Lists of memories, newest first. Plain ones read the table's listings; filtered ones ask the index."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, Self

from pydantic import Field, model_validator

from counterfoil.access.callers import Caller
from counterfoil.memories.fields import BOOKKEEPING
from counterfoil.memories.pointers import listing
from counterfoil.memories.reading.views import MemorySummary
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import walk_memories
from counterfoil.search.browsing import Browser
from counterfoil.search.selecting.filters import Filters, selection_for
from counterfoil.search.text import text_query
from counterfoil.services import Services
from counterfoil.shapes import MAX_PAGE_BYTES, CommaList, Label, Page, Query
from counterfoil.storage.cursors import MAX_EXAMINED, Cursor, cursor_at, place_of

MAX_OFFSET = 10_000

_MAX_LISTINGS_MERGED = 25


class ListQuery(Query):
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


def list_memories(services: Services, caller: Caller, query: ListQuery) -> MemoryList:
    filters = Filters(**{name: value for name, value in query if name in Filters.model_fields})
    selection = selection_for(caller, query.namespace_id, filters)
    words = text_query.parse(query.q) if query.q and not query.q.isspace() else None
    before = place_of("memories", query.cursor)
    by_provenance = query.user_id or query.agent_id or query.app_id or query.run_id
    if words is not None or by_provenance or query.page or len(selection.namespace_ids) > _MAX_LISTINGS_MERGED:
        found = Browser(services, selection, words).newest(before=before, skip=query.skipped, limit=query.limit + 1)
        page = _page(((memory, True) for memory in found), query.limit)
    else:
        listings = [listing(caller.workspace.id, each, query.scope) for each in selection.namespace_ids]
        walked = walk_memories(
            services, caller.workspace.id, listings, after=before, descending=True, step=query.limit + 1
        )
        page = _page(_marked(services, walked, query.include_playground), query.limit)
    return MemoryList(data=page.data) if query.page else page


def _marked(
    services: Services, memories: Iterable[MemoryRecord], include_playground: bool
) -> Iterator[tuple[MemoryRecord, bool]]:
    now = services.now()
    for memory in memories:
        hidden = memory.memory_type in BOOKKEEPING or (memory.playground and not include_playground)
        yield memory, memory.status == "ready" and memory.is_live(now) and not hidden


def _page(candidates: Iterable[tuple[MemoryRecord, bool]], limit: int) -> MemoryList:
    """A page of the candidates that are marked as shown."""
    rows: list[MemorySummary] = []
    reached, examined, size = "", 0, 0
    for memory, shown in islice(candidates, MAX_EXAMINED):
        if shown:
            if len(rows) == limit or size > MAX_PAGE_BYTES:
                return MemoryList(data=rows, next_cursor=cursor_at("memories", reached))
            rows.append(MemorySummary.of(memory))
            size += len(rows[-1].model_dump_json().encode())
        reached, examined = memory.position, examined + 1
    return MemoryList(data=rows, next_cursor=cursor_at("memories", reached) if examined == MAX_EXAMINED else None)
