"""What an event is about, as things stand now."""

from collections.abc import Sequence

from counterfoil.domain.events import Event
from counterfoil.domain.memories import MemoryRecord
from counterfoil.features.context import Services


def memories_of(services: Services, workspace_id: str, events: Sequence[Event]) -> dict[str, MemoryRecord]:
    """By event id. An event about no memory, or about one that has been erased, is left out."""
    named = {event.id: event.data["memory_id"] for event in events if "memory_id" in event.data}
    found = services.store.memories.get_many(workspace_id, named.values())
    kept = {memory_id: each.record for memory_id, each in found.items() if each.record.lifecycle != "redacted"}
    return {event_id: kept[memory_id] for event_id, memory_id in named.items() if memory_id in kept}


def namespace_of(event: Event, memory: MemoryRecord | None) -> str:
    """A memory moves when its namespace is deleted, and from then on its new one says who may hear of it."""
    return memory.namespace_id if memory else event.namespace_id
