"""Soft deletion: the memory is gone at once from every read, and its text is kept so that it can be restored."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from counterfoil.access.callers import Provenance
from counterfoil.events import announce_memory
from counterfoil.memories.changes import Change, revision
from counterfoil.memories.records import MemoryRecord
from counterfoil.storage.records import Stored


def soft_deletion(
    memory: Stored[MemoryRecord], actor: Provenance, now: datetime, why: Mapping[str, Any] | None = None, **facts: Any
) -> Change:
    """`why` holds the new version's `reason` and `reason_metadata`."""
    values = {"lifecycle": "deleted", **(why or {})}
    change = revision("memory.delete", memory, values, actor, now, mode="soft_delete", **facts)
    change.writes.append(announce_memory("memory.deleted", change.memory, now))
    return change
