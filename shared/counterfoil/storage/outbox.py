"""The durable outbox. A task is an item committed with the change that calls for it, and deleted with its result.

The table's change feed starts a task promptly. Whatever that misses, and whatever is due later, is found by `due`.
"""

import random
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain, zip_longest
from typing import Literal, cast, get_args

from counterfoil.domain.events import Event, EventType, scope_digest
from counterfoil.domain.ids import ordered_id
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.records import Record
from counterfoil.ports.table import Delete, Expect, Item, Key, Put, Table, Write
from counterfoil.storage.repository import StorageBackend, scan_partition

PARTITION_PREFIX = "task#"
SHARDS = 8
_LONGEST_BACKOFF_SECONDS = 900
_FIRST_READ = 16


TaskKind = Literal[
    "approval",
    "archive",
    "bulk_delete",
    "delivery",
    "erasure",
    "event",
    "expiry",
    "ingest",
    "namespace_delete",
    "purge",
    "reminder",
    "retention",
    "scrub",
    "seal",
    "stray_text",
    "unindex",
    "upload",
]
"""These names are stored with each task, and name queues on AWS, so they never change."""
TASK_KINDS: tuple[TaskKind, ...] = get_args(TaskKind)


class Task(Record):
    kind: TaskKind
    id: str
    workspace_id: str
    due_at: datetime
    subject: dict[str, str]
    """Ids, never text."""
    failures: int = 0

    @property
    def key(self) -> Key:
        return Key(task_partition(self.kind, shard_of(self.workspace_id)), f"{_sortable(self.due_at)}#{self.id}")

    @staticmethod
    def moved_key(key: Key, due_at: datetime) -> Key:
        """Where the task at `key` is once it has been postponed to `due_at`."""
        return Key(key.partition, f"{_sortable(due_at)}#{key.sort.partition('#')[2]}")

    def as_event(self) -> Event:
        """Convert a task of kind `event` to the event that it publishes."""
        data = dict(self.subject)
        envelope = {name: data.pop(name) for name in ("type", "timestamp", "scope_digest") if name in data}
        return Event.model_validate(
            {"id": self.id, "workspace_id": self.workspace_id, "timestamp": self.due_at, "data": data, **envelope}
        )

    def discard(self) -> Delete:
        """Delete the task, whether or not it is still there."""
        return Delete(self.key)

    def finish(self) -> Delete:
        """Fails its transaction if another worker has finished or moved the task."""
        return Delete(self.key, Expect.PRESENT)

    def postpone(self, until: datetime, **values: object) -> list[Write]:
        due_at = until if until != self.due_at else until + timedelta(microseconds=1)
        return [self.finish(), self.changed(due_at=due_at, **values).put()]

    def back_off(self, now: datetime) -> list[Write]:
        seconds = min(2 ** min(self.failures, 16), _LONGEST_BACKOFF_SECONDS) * random.uniform(0.75, 1)
        return self.postpone(now + timedelta(seconds=seconds), failures=self.failures + 1)


def new_task(kind: TaskKind, workspace_id: str, due_at: datetime, /, **subject: str) -> Task:
    return Task(kind=kind, id=ordered_id(), workspace_id=workspace_id, due_at=due_at, subject=subject)


def shard_of(workspace_id: str) -> int:
    """Sharding by workspace keeps one workspace's backlog out of most others' way."""
    return zlib.crc32(workspace_id.encode()) % SHARDS


def task_partition(kind: TaskKind, shard: int) -> str:
    return f"{PARTITION_PREFIX}{kind}#{shard}"


def kind_of(key: Key) -> TaskKind | None:
    """The kind of the task that has this key, if it is a task's."""
    return cast(TaskKind, key.partition.split("#")[1]) if key.partition.startswith(PARTITION_PREFIX) else None


def due(table: Table, kind: TaskKind, now: datetime, limit: int) -> list[Task]:
    """Up to `limit` due tasks: the oldest of each shard, taken in turns."""
    past_now = _sortable(now) + "$"
    shards = (_oldest(table, task_partition(kind, shard), past_now, limit) for shard in range(SHARDS))
    in_turns = chain.from_iterable(zip_longest(*shards))
    return [Task.of(item) for item in [item for item in in_turns if item and item.key.sort < past_now][:limit]]


def newest_due(table: Table, kind: TaskKind, shard: int, now: datetime, limit: int) -> list[Task]:
    """The other end of a shard's backlog, oldest first."""
    items = table.query(task_partition(kind, shard), after=_sortable(now) + "$", descending=True, limit=limit)
    return [Task.of(item) for item in reversed(items)]


def tasks_of(table: Table, workspace_id: str, *kinds: TaskKind, descending: bool = False) -> Iterator[Task]:
    """One workspace's tasks of these kinds, due or not."""
    for kind in kinds:
        tasks = map(Task.of, scan_partition(table, task_partition(kind, shard_of(workspace_id)), descending=descending))
        yield from (task for task in tasks if task.workspace_id == workspace_id)


def _oldest(table: Table, partition: str, past_now: str, limit: int) -> list[Item]:
    """A poll reads only a few of the tasks that are due later, which may be thousands."""
    items = table.query(partition, limit=min(limit, _FIRST_READ))
    if len(items) == _FIRST_READ < limit and items[-1].key.sort < past_now:
        items += table.query(partition, after=items[-1].key.sort, limit=limit - _FIRST_READ)
    return items


def _sortable(moment: datetime) -> str:
    return moment.isoformat(timespec="microseconds")


def event_task(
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


def memory_event_task(event_type: EventType, memory: MemoryRecord, at: datetime, **ids: str) -> Put:
    return event_task(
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


class Outbox:
    """The repository of tasks."""

    def __init__(self, backend: StorageBackend) -> None:
        self._backend = backend

    def of_workspace(self, workspace_id: str, *kinds: TaskKind, descending: bool = False) -> Iterator[Task]:
        """Read one workspace's tasks of these kinds, due or not."""
        return tasks_of(self._backend.table, workspace_id, *kinds, descending=descending)
