"""How large a memory may be."""

from typing import TYPE_CHECKING

from counterfoil.errors import TooLarge
from counterfoil.shapes import compact_json

if TYPE_CHECKING:
    from counterfoil.memories.fields import MemoryIn

MAX_CONTENT_BYTES = 1_048_576
MAX_METADATA_BYTES = 65_536
MAX_METADATA_DEPTH = 32
MAX_CLAIMED_PROVENANCE_BYTES = 8192


def check_sizes(fields: "MemoryIn") -> None:
    check_size("content", fields.content, MAX_CONTENT_BYTES, "content_too_large")
    if fields.metadata:
        check_size("metadata", compact_json(fields.metadata), MAX_METADATA_BYTES, "metadata_too_large")
    if fields.provenance:
        check_size("provenance", compact_json(fields.provenance), MAX_CLAIMED_PROVENANCE_BYTES, "metadata_too_large")


def check_size(field: str, text: str, limit: int, code: str) -> None:
    if (size := len(text.encode())) > limit:
        raise TooLarge(code, f"{field}: {size} bytes is over the limit of {limit}", field=field, limit_bytes=limit)
