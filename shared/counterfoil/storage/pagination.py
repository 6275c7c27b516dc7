"""Cursors. One holds only a place in a list that the caller may read anyway, so a checksum is all that it needs."""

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


def _checksum(listing: str, place: bytes) -> bytes:
    return zlib.crc32(listing.encode() + place).to_bytes(4)


def encode_cursor(listing: str, place: str) -> str:
    raw = place.encode()
    return base64.urlsafe_b64encode(_checksum(listing, raw) + raw).decode().rstrip("=")


def decode_cursor(listing: str, cursor: str | None) -> str | None:
    if not cursor:
        return None
    try:
        raw = base64.urlsafe_b64decode(cursor + "==")
        if raw[4:] and raw[:4] == _checksum(listing, raw[4:]):
            return raw[4:].decode()
    except ValueError:
        pass
    raise invalid_field("cursor", "is not a `next_cursor` of this list", "invalid_cursor")


def paginate(listing: str, items: Iterable[K], limit: int, row_of: Callable[[K], T | None]) -> Page[T]:
    """Up to `limit` rows from items in order, leaving out those for which `row_of` gives None."""
    rows: list[T] = []
    reached, examined = "", 0
    for item in islice(items, MAX_EXAMINED):
        if (row := row_of(item)) is not None:
            if len(rows) == limit:
                return Page(data=rows, next_cursor=encode_cursor(listing, reached))
            rows.append(row)
        reached, examined = item.key.sort, examined + 1
    return Page(data=rows, next_cursor=encode_cursor(listing, reached) if examined == MAX_EXAMINED else None)
