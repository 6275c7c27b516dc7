"""A delivery: one event on its way to one webhook. It holds ids, and its body is built each time that it is sent.

Each webhook has a queue of its own, so a backlog for one receiver is never in another's way.
"""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field

from counterfoil.domain.events import Event
from counterfoil.domain.ids import derived_id
from counterfoil.domain.records import Record
from counterfoil.domain.schemas import ResponseBody
from counterfoil.ports.table import Delete, Key, Put, Write
from counterfoil.storage.outbox import Task, new_task

Status = Literal["pending", "delivered", "dead", "withheld"]

ALL_PREFIX = "delivery#"
WAITING_PREFIX = "waiting#"
DEAD_PREFIX = "dead#"
ATTEMPTS_KEPT = 20

# Longer than EventBridge goes on repeating an event, so that a repeat always finds its delivery.
_KEPT_FOR = {"delivered": timedelta(days=7), "withheld": timedelta(days=30), "dead": timedelta(days=30)}
_TIME_PART_OF_ID = len("00000000-0000-7000-")


def partition_of(workspace_id: str, webhook_id: str) -> str:
    return f"deliveries#{workspace_id}#{webhook_id}"


class Attempt(ResponseBody):
    at: datetime
    status_code: int | None = Field(default=None, description="The receiver's answer. Null if there was none.")
    error: str | None = Field(default=None, description="Null if the receiver took it.")
    duration_ms: int


class DeliveryRecord(Record):
    id: str
    """Sent as `webhook-id`."""
    webhook_id: str
    event: Event
    status: Status = "pending"
    next_attempt_at: datetime | None = None
    failures: int = 0
    """Since it was first sent, or last replayed."""
    attempts: list[Attempt] = []
    updated_at: datetime

    @classmethod
    def first(cls, event: Event, webhook_id: str, now: datetime) -> "DeliveryRecord":
        """Its id follows from the event and the webhook, and sorts by the event's time."""
        delivery_id = event.id[:_TIME_PART_OF_ID] + derived_id(event.id, webhook_id)[_TIME_PART_OF_ID:]
        bare = event.model_copy(update={"scope_digest": None})
        return cls(id=delivery_id, webhook_id=webhook_id, event=bare, next_attempt_at=now, updated_at=now)

    @staticmethod
    def key_for(workspace_id: str, webhook_id: str, delivery_id: str) -> Key:
        return Key(partition_of(workspace_id, webhook_id), ALL_PREFIX + delivery_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.event.workspace_id, self.webhook_id, self.id)

    @property
    def copy_key(self) -> Key | None:
        """Where a copy stands: in the webhook's queue while it is pending, or among its dead letters."""
        if self.next_attempt_at:
            due = self.next_attempt_at.isoformat(timespec="microseconds")
            return Key(self.key.partition, f"{WAITING_PREFIX}{due}#{self.id}")
        return Key(self.key.partition, DEAD_PREFIX + self.id) if self.status == "dead" else None

    @property
    def discard_after(self) -> int | None:
        return int((self.updated_at + _KEPT_FOR[self.status]).timestamp()) if self.status in _KEPT_FOR else None


def with_copy(put: Put, old: DeliveryRecord | None, new: DeliveryRecord) -> list[Write]:
    """`put` stores `new`. Its copy gets the same revision, so that reading either is enough to change both."""
    writes: list[Write] = [put]
    if old and old.copy_key and old.copy_key != new.copy_key:
        writes.append(Delete(old.copy_key))
    if new.copy_key:
        writes.append(Put(new.copy_key, put.body, discard_after=put.discard_after, revision=put.revision))
    return writes


def wake_now(workspace_id: str, webhook_id: str, now: datetime) -> Put:
    """A task that has the webhook's queue looked at. It belongs in every transaction that adds to the queue."""
    return new_task("delivery", workspace_id, now, webhook_id=webhook_id).put()


def wake_at(workspace_id: str, webhook_id: str, moment: datetime) -> Put:
    """The same, for later. However many ask for one moment, there is one task."""
    subject = {"webhook_id": webhook_id}
    return Task(kind="delivery", id=webhook_id, workspace_id=workspace_id, due_at=moment, subject=subject).put()
