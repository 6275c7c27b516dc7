"""The body that a receiver gets."""

from datetime import datetime
from typing import Any

from pydantic_core import to_json

from counterfoil.domain.events import Event
from counterfoil.domain.memories import MemoryRecord, excerpt_of

_FROM_THE_MEMORY = ("excerpt", "scope", "source", "path", "metadata", "provenance", "playground")


def body_of(event: Event, memory: MemoryRecord | None, now: datetime) -> bytes:
    """`memory` is the event's memory as it is now."""
    data: dict[str, Any] = {**event.data}
    if "memory_id" in event.data:
        data |= dict.fromkeys(_FROM_THE_MEMORY) | _still_shown(event, memory, now)
    envelope = {"id": event.id, "type": event.type, "timestamp": event.timestamp, "workspace_id": event.workspace_id}
    return to_json({**envelope, "data": data})


def _still_shown(event: Event, memory: MemoryRecord | None, now: datetime) -> dict[str, Any]:
    if memory is None:
        return {}
    if event.type == "memory.deleted" or memory.lifecycle == "deleted" or memory.has_expired(now):
        return {"scope": memory.scope}
    return {name: getattr(memory, name) for name in _FROM_THE_MEMORY} | {"excerpt": excerpt_of(memory)}
