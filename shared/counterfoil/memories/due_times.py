"""When a reminder falls due. It is a memory like any other, so an import or an edit schedules it too."""

from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from counterfoil.ids import derived_id
from counterfoil.memories.records import MemoryRecord
from counterfoil.shapes import Instant
from counterfoil.storage.items import Write
from counterfoil.storage.tasks import new_task

REMINDER = "reminder"

_INSTANT: TypeAdapter[datetime] = TypeAdapter(Instant)


def time_in(memory: MemoryRecord, key: str) -> datetime | None:
    try:
        return _INSTANT.validate_python(memory.metadata.get(key))
    except ValidationError:
        return None


def is_completed(memory: MemoryRecord) -> bool:
    return memory.metadata.get("item_status") == "completed"


def awaited_time(memory: MemoryRecord | None) -> datetime | None:
    """None for anything but an open reminder with a due time."""
    if memory is None or memory.memory_type != REMINDER or memory.lifecycle != "active" or is_completed(memory):
        return None
    return time_in(memory, "due_at")


def due_writes(old: MemoryRecord | None, new: MemoryRecord) -> list[Write]:
    """The task for an earlier due time stays, and finds nothing to do."""
    due_at = awaited_time(new)
    if due_at is None or due_at == awaited_time(old):
        return []
    task = new_task("reminder", new.workspace_id, max(due_at, new.updated_at), memory_id=new.id, due=due_at.isoformat())
    # With a fixed id, a reminder that comes back to this due time replaces its task, and is announced once.
    return [task.changed(id=derived_id("reminder", new.workspace_id, new.id)).put()]
