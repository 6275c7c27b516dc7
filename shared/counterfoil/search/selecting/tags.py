"""A memory's filterable values as tags: `field:value` strings whose order is the order of the values."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from counterfoil.ids import digest
from counterfoil.memories.records import MemoryRecord

Scalar = str | bool | int | float | None

EARLIER = "earlier"
"""The `lifecycle` in the tags of a version that has been replaced, so that only `as_of` finds it."""

_LONGEST_TEXT = 512
_EXPONENT_OFFSET = 50_000
_MIRRORED_DIGITS = str.maketrans("0123456789", "9876543210")


def tag(field: str, value: str) -> str:
    # A long value keeps its start, for order, and a digest, for equality.
    return f"{field}:{value if len(value) <= _LONGEST_TEXT else value[:_LONGEST_TEXT] + digest(value)}"


def time_tag(field: str, moment: datetime) -> str:
    """To the second, so that memories written together share a tag."""
    return tag(field, moment.astimezone(UTC).isoformat(timespec="seconds"))


def tags_of(memory: MemoryRecord) -> frozenset[str]:
    fields = {
        "lifecycle": memory.lifecycle,
        "playground": "true" if memory.playground else None,
        "scope": memory.scope,
        "source": memory.source,
        "path": memory.path,
        "logic_path": memory.logic_path,
        "bucket": memory.bucket,
        "team_id": memory.team_id,
        "memory_type": memory.memory_type,
        **vars(memory.provenance),
    }
    tags = {tag(field, value) for field, value in fields.items() if value is not None}
    return frozenset(tags.union(metadata_tags(memory.metadata), [time_tag("written", memory.updated_at)]))


def presence_tag(key: str) -> str:
    return f"has:{_short(key)}"


def metadata_field(key: str, like: Scalar) -> str:
    """Values of different types never meet, so each type has a field of its own."""
    kind = "text" if isinstance(like, str) else "constant" if like is None or isinstance(like, bool) else "number"
    return f"{kind}.{_short(key)}"


def metadata_tag(key: str, value: Scalar) -> str:
    spelled = str(value) if value is None or isinstance(value, str | bool) else _sortable(value)
    return tag(metadata_field(key, value), spelled)


def metadata_tags(metadata: Mapping[str, Any]) -> Iterator[str]:
    for key, value in metadata.items():
        yield presence_tag(key)
        for each in value if isinstance(value, list) else [value]:
            if not isinstance(each, dict | list):
                yield metadata_tag(key, each)


def _short(key: str) -> str:
    return digest(key)[:16]


def _sortable(number: float) -> str:
    """Text that sorts as the number does. It is exact, so large integers stay apart, and 3 equals 3.0."""
    if number == 0:
        return "1"
    exact = Decimal(repr(number))
    magnitude = f"{exact.adjusted() + _EXPONENT_OFFSET:05}" + "".join(map(str, exact.as_tuple().digits)).rstrip("0")
    return "2" + magnitude if number > 0 else "0" + magnitude.translate(_MIRRORED_DIGITS) + "~"
