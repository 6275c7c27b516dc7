"""Things that happened, for webhooks and the user's own rules. An event is a task, so it commits with its cause."""

from datetime import datetime
from typing import Literal

from counterfoil.memories.records import MemoryRecord
from counterfoil.storage.items import Put
from counterfoil.storage.tasks import new_task

EventType = Literal[
    "memory.admitted",
    "memory.updated",
    "memory.deleted",
    "ingest.failed",
    "approval.requested",
    "erasure.completed",
    "reminder.due",
]


def announce(event_type: EventType, workspace_id: str, at: datetime, /, *, namespace_id: str, **ids: str) -> Put:
    return new_task("event", workspace_id, at, type=event_type, namespace_id=namespace_id, **ids).put()


def announce_memory(event_type: EventType, memory: MemoryRecord, at: datetime) -> Put:
    return announce(
        event_type,
        memory.workspace_id,
        at,
        namespace_id=memory.namespace_id,
        memory_id=memory.id,
        receipt_id=memory.receipt_id,
        receipt_hash=memory.receipt_hash,
    )
