"""Cursors and pages. A cursor holds only a position in a list that the caller may read, so a checksum suffices."""

import base64
import zlib
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Annotated, Protocol, TypeVar

from pydantic import Field

from counterfoil.domain.schemas import Page, QueryParams, invalid_field
from counterfoil.ports.table import Key

T = TypeVar("T")

Cursor = Annotated[str | None, Field(max_length=512, description="The `next_cursor` of the page before.")]

MAX_EXAMINED = 2000
"""A filtered page stops after this many items, and its cursor carries on from there."""


class Keyed(Protocol):
    @property
    def key(self) -> Key: ...


K = TypeVar("K", bound=Keyed)


class PageQuery(QueryParams):
    cursor: Cursor = None
    limit: int = Field(default=100, ge=1, le=1000)


def encode_cursor(list_name: str, position: str) -> str:
    """Encode a position as a cursor that only the list of this name accepts."""
    raw = position.encode()
    return base64.urlsafe_b64encode(_checksum(list_name, raw) + raw).decode().rstrip("=")


def decode_cursor(list_name: str, cursor: str | None) -> str | None:
    """Return the position in a cursor, or None for the first page. Raises `invalid_cursor`."""
    if not cursor:
        return None
    try:
        raw = base64.urlsafe_b64decode(cursor + "==")
        if raw[4:] and raw[:4] == _checksum(list_name, raw[4:]):
            return raw[4:].decode()
    except ValueError:
        pass
    raise invalid_field("cursor", "is not a `next_cursor` of this list", "invalid_cursor")


def paginate(list_name: str, items: Iterable[K], limit: int, row_of: Callable[[K], T | None]) -> Page[T]:
    """Build a page of up to `limit` rows from items in order, skipping those for which `row_of` returns None."""
    rows: list[T] = []
    position, examined = "", 0
    for item in islice(items, MAX_EXAMINED):
        if (row := row_of(item)) is not None:
            if len(rows) == limit:
                return Page(data=rows, next_cursor=encode_cursor(list_name, position))
            rows.append(row)
        position, examined = item.key.sort, examined + 1
    return Page(data=rows, next_cursor=encode_cursor(list_name, position) if examined == MAX_EXAMINED else None)


def _checksum(list_name: str, position: bytes) -> bytes:
    return zlib.crc32(list_name.encode() + position).to_bytes(4)
