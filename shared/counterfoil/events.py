"""Things that happened, for webhooks and the user's own rules. An event is a task, so it commits with its cause."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from counterfoil.ids import digest
from counterfoil.memories.records import MemoryRecord
from counterfoil.storage.items import Put
from counterfoil.storage.tasks import Task, new_task

EventType = Literal[
    "memory.admitted",
    "memory.updated",
    "memory.deleted",
    "ingest.failed",
    "approval.requested",
    "erasure.completed",
    "reminder.due",
]

BUS_SOURCE = "counterfoil"
"""An event's `source` on EventBridge. Its `detail-type` is its type, and its `detail` is the `Event`."""


class Event(BaseModel):
    """What a rule on the bus sees. It holds ids and never text, so erasure has nothing to remove from it."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    id: str
    """A version 7 UUID, the same each time that this event is published."""
    type: EventType
    timestamp: datetime
    workspace_id: str
    data: dict[str, str]
    """Always `namespace_id`, and the other ids that docs/reference/webhooks.md lists for each type."""
    scope_digest: str | None = None
    """Lets a webhook for one scope hear of it after that scope's memories have been erased."""

    @classmethod
    def of(cls, task: Task) -> "Event":
        data = dict(task.subject)
        envelope = {name: data.pop(name) for name in ("type", "timestamp", "scope_digest") if name in data}
        return cls.model_validate(
            {"id": task.id, "workspace_id": task.workspace_id, "timestamp": task.due_at, "data": data, **envelope}
        )

    @property
    def namespace_id(self) -> str:
        return self.data["namespace_id"]


def scope_digest(workspace_id: str, scope: str) -> str:
    return digest("event", workspace_id, scope)


def announce(
    event_type: EventType,
    workspace_id: str,
    at: datetime,
    /,
    *,
    namespace_id: str,
    scope: str | None = None,
    **ids: str | None,
) -> Put:
    """Without a `memory_id`, patterns are matched on `namespace_id`, `scope` and `agent_id`, so give any that apply."""
    subject = {
        "type": event_type,
        "timestamp": at.isoformat(),  # a task's own time moves when it is put off
        "scope_digest": scope and scope_digest(workspace_id, scope),
        "namespace_id": namespace_id,
        **ids,
    }
    return new_task("event", workspace_id, at, **{name: value for name, value in subject.items() if value}).put()


def announce_memory(event_type: EventType, memory: MemoryRecord, at: datetime, **ids: str) -> Put:
    return announce(
        event_type,
        memory.workspace_id,
        at,
        namespace_id=memory.namespace_id,
        scope=memory.scope,
        agent_id=memory.provenance.agent_id,
        memory_id=memory.id,
        receipt_id=memory.receipt_id,
        receipt_hash=memory.receipt_hash,
        **ids,
    )
