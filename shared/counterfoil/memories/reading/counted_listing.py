"""The B-style list: whole memories, by offset, with their total."""

from typing import Any

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.memories.reading.listing import MAX_OFFSET, ListQuery, MemoryList
from counterfoil.memories.reading.rows import Row, with_texts
from counterfoil.memories.reading.views import MemorySummary
from counterfoil.search.browsing import Browser
from counterfoil.search.selecting.filters import Filters
from counterfoil.search.selecting.narrowing import Narrowing, narrowed
from counterfoil.search.text import text_query
from counterfoil.services import Services
from counterfoil.shapes import invalid_field
from counterfoil.storage.cursors import cursor_at, place_of

_MAX_ROWS = 1000
_USUAL_ROWS = 100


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


def list_counted(services: Services, caller: Caller, query: CountedQuery) -> CountedList:
    if query.offset and (query.cursor or query.page):
        raise invalid_field("offset", "cannot be sent with `cursor` or `page`")
    limit = min(query.limit, _MAX_ROWS) if "limit" in query.model_fields_set else _USUAL_ROWS
    skip = query.offset or ((query.page or 1) - 1) * limit
    if skip > MAX_OFFSET:
        raise invalid_field("page", f"reaches up to offset {MAX_OFFSET}; use `cursor` to go further")
    of_a = {name: getattr(query, name) for name in ListQuery.model_fields.keys() & Filters.model_fields.keys()}
    selection = narrowed(caller, query, Filters(**of_a), query.namespace_id)
    browser = Browser(services, selection, text_query.parse(query.q) if query.q and not query.q.isspace() else None)
    before = place_of("memories", query.cursor)
    results: list[Any] = services.together(
        lambda: browser.newest(before=before, skip=skip, limit=limit + 1), browser.total
    )
    found, total = results
    page = list(with_texts(services, found[:limit], copies=2))
    return CountedList(
        data=[MemorySummary.of(memory) for memory, _ in page],
        memories=[Row.of(memory, text) for memory, text in page],
        total=total,
        next_cursor=cursor_at("memories", page[-1][0].position) if len(found) > len(page) else None,
    )
