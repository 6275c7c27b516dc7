"""The durable outbox. A task is an item committed with the change that calls for it, and deleted with its result.

The table's change feed starts a task promptly. Whatever that misses, and whatever is due later, is found by `due`.
"""

import random
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain, zip_longest

from counterfoil.ids import ordered_id
from counterfoil.ports import Table
from counterfoil.storage.items import Delete, Expect, Item, Key, Write
from counterfoil.storage.records import Record, walk

PARTITION_PREFIX = "task#"
SHARDS = 8

_LONGEST_BACKOFF_SECONDS = 900
_FIRST_READ = 16


class Task(Record):
    kind: str
    """The module in `counterfoil.workers` that does it."""
    id: str
    workspace_id: str
    due_at: datetime
    subject: dict[str, str]
    """Ids, never text."""
    failures: int = 0

    @property
    def key(self) -> Key:
        return Key(partition_of(self.kind, shard_of(self.workspace_id)), f"{_sortable(self.due_at)}#{self.id}")

    @staticmethod
    def moved_key(key: Key, due_at: datetime) -> Key:
        """Where the task at `key` is once it has been postponed to `due_at`."""
        return Key(key.partition, f"{_sortable(due_at)}#{key.sort.partition('#')[2]}")

    def finish(self) -> Delete:
        """Fails its transaction if another worker has finished or moved the task."""
        return Delete(self.key, Expect.PRESENT)

    def postpone(self, until: datetime, **values: object) -> list[Write]:
        due_at = until if until != self.due_at else until + timedelta(microseconds=1)
        return [self.finish(), self.changed(due_at=due_at, **values).put()]

    def back_off(self, now: datetime) -> list[Write]:
        seconds = min(2 ** min(self.failures, 16), _LONGEST_BACKOFF_SECONDS) * random.uniform(0.75, 1)
        return self.postpone(now + timedelta(seconds=seconds), failures=self.failures + 1)


def new_task(kind: str, workspace_id: str, due_at: datetime, /, **subject: str) -> Task:
    return Task(kind=kind, id=ordered_id(), workspace_id=workspace_id, due_at=due_at, subject=subject)


def shard_of(workspace_id: str) -> int:
    """Sharding by workspace keeps one workspace's backlog out of most others' way."""
    return zlib.crc32(workspace_id.encode()) % SHARDS


def partition_of(kind: str, shard: int) -> str:
    return f"{PARTITION_PREFIX}{kind}#{shard}"


def kind_of(key: Key) -> str | None:
    """The kind of the task that has this key, if it is a task's."""
    return key.partition.split("#")[1] if key.partition.startswith(PARTITION_PREFIX) else None


def due(table: Table, kind: str, now: datetime, limit: int) -> list[Task]:
    """Up to `limit` due tasks: the oldest of each shard, taken in turns."""
    past_now = _sortable(now) + "$"
    shards = (_oldest(table, partition_of(kind, shard), past_now, limit) for shard in range(SHARDS))
    in_turns = chain.from_iterable(zip_longest(*shards))
    return [Task.of(item) for item in [item for item in in_turns if item and item.key.sort < past_now][:limit]]


def newest_due(table: Table, kind: str, shard: int, now: datetime, limit: int) -> list[Task]:
    """The other end of a shard's backlog, oldest first."""
    items = table.query(partition_of(kind, shard), after=_sortable(now) + "$", descending=True, limit=limit)
    return [Task.of(item) for item in reversed(items)]


def tasks_of(table: Table, workspace_id: str, *kinds: str, descending: bool = False) -> Iterator[Task]:
    """One workspace's tasks of these kinds, due or not."""
    for kind in kinds:
        tasks = map(Task.of, walk(table, partition_of(kind, shard_of(workspace_id)), descending=descending))
        yield from (task for task in tasks if task.workspace_id == workspace_id)


def _oldest(table: Table, partition: str, past_now: str, limit: int) -> list[Item]:
    """A poll reads only a few of the tasks that are due later, which may be thousands."""
    items = table.query(partition, limit=min(limit, _FIRST_READ))
    if len(items) == _FIRST_READ < limit and items[-1].key.sort < past_now:
        items += table.query(partition, after=items[-1].key.sort, limit=limit - _FIRST_READ)
    return items


def _sortable(moment: datetime) -> str:
    return moment.isoformat(timespec="microseconds")
