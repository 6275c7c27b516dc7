"""Where a memory's text is kept: in its item while small, and in a blob when large."""

import hashlib
import re
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from counterfoil.errors import Unavailable
from counterfoil.ids import digest, is_uuid, random_id
from counterfoil.memories.records import MemoryRecord
from counterfoil.services import Services
from counterfoil.storage.tasks import new_task

EXCERPT_CHARACTERS = 280
COMMITTED_WITHIN = timedelta(minutes=15)
"""Far longer than a request takes from writing its blob to committing."""

# Even if every character needs six bytes in JSON, this leaves an item room for its metadata.
_MAX_INLINE_BYTES = 16_384
_LEADING_NAME = re.compile(r"\s*(\w[\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,2})(?::\s|：)")


def blob_folder(workspace_id: str, memory_id: str) -> str:
    """Holds every blob that comes from this memory, so that one delete erases them."""
    # A caller's own ids may differ only in case, which some file systems ignore.
    name = memory_id if is_uuid(memory_id) else f"own-{digest(memory_id)}"
    return f"memories/{workspace_id}/{name}"


def hash_of(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()


def place_text(services: Services, workspace_id: str, memory_id: str, content: str) -> dict[str, Any]:
    """The record's fields for this text. A large one is written to a blob now, ahead of the transaction."""
    raw = content.encode()
    blob = f"{blob_folder(workspace_id, memory_id)}/text-{random_id()}" if len(raw) > _MAX_INLINE_BYTES else None
    if blob:
        # The task goes first, so that the blob is deleted even if the memory is never committed.
        due_at = services.now() + COMMITTED_WITHIN
        services.table.transact([new_task("stray_text", workspace_id, due_at, memory_id=memory_id, blob=blob).put()])
        services.blobs.put(blob, raw)
    return {
        "content": None if blob else content,
        "content_blob": blob,
        "excerpt": _shortened(content) if blob else None,
        "content_bytes": len(raw),
        "content_hash": hash_of(content),
    }


def text_of(services: Services, memory: MemoryRecord) -> str:
    if memory.content_blob is None:
        return memory.content or ""
    raw = services.blobs.get(memory.content_blob)
    if raw is None:
        raise Unavailable("storage_unavailable", f"The text of memory {memory.id} is missing from the blob store.")
    return raw.decode()


def texts_of(services: Services, memories: Sequence[MemoryRecord]) -> list[str]:
    large = [memory for memory in memories if memory.content_blob]
    fetched = iter(services.together(*(partial(text_of, services, memory) for memory in large)))
    return [next(fetched) if memory.content_blob else text_of(services, memory) for memory in memories]


def excerpt_of(memory: MemoryRecord) -> str:
    return memory.excerpt or _shortened(memory.content or "")


def _shortened(content: str) -> str:
    return content if len(content) <= EXCERPT_CHARACTERS else content[: EXCERPT_CHARACTERS - 1] + "…"


def leading_name(content: str) -> str | None:
    """The speaker of a line like `Ada: hello`."""
    match = _LEADING_NAME.match(content)
    return match[1] if match else None
