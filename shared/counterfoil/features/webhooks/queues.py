"""Works through one webhook's queue.

A lease lets one sender at a time at it, so a receiver that hangs ties up one thread or one Lambda, however much waits.
A task ends only by leaving another for the time at which the queue next needs a sender, so a crash loses nothing.
"""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from counterfoil.common.iterables import group_by
from counterfoil.common.observability import logger
from counterfoil.features.context import Services
from counterfoil.features.webhooks.deliveries import (
    WAITING_PREFIX,
    DeliveryRecord,
    partition_of,
    wake_at,
    wake_now,
    with_copy,
)
from counterfoil.features.webhooks.records import WebhookRecord
from counterfoil.features.webhooks.sending import send
from counterfoil.ports.table import MAX_TRANSACTION_ACTIONS, Delete, Expect, Key, Put, Write
from counterfoil.storage.outbox import Task
from counterfoil.storage.repository import Stored, load, stored
from counterfoil.storage.unit_of_work import commit_groups, retry_on_conflict

SENT_AT_ONCE = 6
_TURN_SECONDS = 5
"""No round starts later than this into a turn, which keeps a turn inside a Lambda's time."""
_LEASE_MARGIN_SECONDS = 5


class _Busy(Exception):
    def __init__(self, until: datetime) -> None:
        self.until = until


class Queue:
    def __init__(self, services: Services, tasks: Sequence[Task]) -> None:
        """The tasks are all for one webhook."""
        self._services, self._table, self._tasks = services, services.table, tasks
        self._workspace_id, self._webhook_id = tasks[0].workspace_id, tasks[0].subject["webhook_id"]
        self._partition = partition_of(self._workspace_id, self._webhook_id)

    def take_turn(self) -> None:
        ends = time.monotonic() + _TURN_SECONDS
        again_at = self._step()
        while again_at and again_at <= self._now() and time.monotonic() < ends:
            again_at = self._step()
        self._end(again_at)

    def _step(self) -> datetime | None:
        """Does a little of what is due. Returns when the queue next needs a sender."""
        webhook = load(self._table, WebhookRecord, WebhookRecord.key_for(self._workspace_id, self._webhook_id))
        if webhook is None:
            return self._now() if self._delete_some() else None
        if self._due():
            try:
                self._send_round(webhook.record, retry_on_conflict(self._take_lease))
            except _Busy as busy:
                # The holder looks again once it lets go. This is in case it never does.
                return busy.until
        head = self._waiting(1)
        return head[0].record.next_attempt_at if head else None

    def _now(self) -> datetime:
        # Another machine's clock may have let a task fall due a little before this one's would.
        return max(self._services.now(), *(task.due_at for task in self._tasks))

    def _waiting(self, limit: int) -> list[Stored[DeliveryRecord]]:
        items = self._table.query(self._partition, prefix=WAITING_PREFIX, limit=limit)
        return [stored(DeliveryRecord, item) for item in items]

    def _due(self) -> list[Stored[DeliveryRecord]]:
        waiting, now = self._waiting(SENT_AT_ONCE), self._now()
        return [each for each in waiting if (each.record.next_attempt_at or now) <= now]

    def _take_lease(self) -> Put:
        key, now = Key(self._partition, "lease"), self._now()
        held = self._table.get(key)
        if held and (until := datetime.fromisoformat(held.body)) > now:
            raise _Busy(until)
        until = now + timedelta(seconds=self._services.settings.webhook_timeout_seconds + _LEASE_MARGIN_SECONDS)
        lease = Put(key, until.isoformat(), held.revision if held else Expect.ABSENT)
        self._table.transact([lease])
        return lease

    def _send_round(self, webhook: WebhookRecord, lease: Put) -> None:
        outcomes: list[list[Write]] = []
        after: list[DeliveryRecord] = []
        try:
            # Read under the lease: the sender before may have just sent what was due a moment ago.
            if due := self._due():
                after = send(self._services, webhook, [each.record for each in due])
                outcomes = [with_copy(old.replace(new), old.record, new) for old, new in zip(due, after, strict=True)]
        finally:
            commit_groups(self._table, [*outcomes, [Delete(lease.key, lease.revision)]])
        for delivery in after:
            if delivery.status == "dead":
                logger.warning(
                    "Dead letter", workspace_id=self._workspace_id, webhook_id=webhook.id, delivery_id=delivery.id
                )

    def _delete_some(self) -> bool:
        """Clears up after a deleted webhook. Returns whether anything was left."""
        left = self._table.query(self._partition, limit=MAX_TRANSACTION_ACTIONS)
        commit_groups(self._table, [[Delete(item.key) for item in left]])
        return bool(left)

    def _end(self, again_at: datetime | None) -> None:
        now = self._now()
        if again_at is None:
            successor = []
        elif again_at <= now:
            successor = [wake_now(self._workspace_id, self._webhook_id, now)]
        else:
            successor = [wake_at(self._workspace_id, self._webhook_id, again_at)]
        commit_groups(self._table, [successor, *([Delete(key)] for key in {task.key for task in self._tasks})])


def by_webhook(tasks: Sequence[Task]) -> Iterable[Sequence[Task]]:
    return group_by(tasks, lambda task: task.subject["webhook_id"]).values()


def run_delivery_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for its_tasks in by_webhook(tasks):
        Queue(services, its_tasks).take_turn()
