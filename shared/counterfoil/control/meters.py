"""What a workspace has used. Meters rise in the transaction that they count, each split over shards."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

from pydantic import Field

from counterfoil.ports import Table
from counterfoil.shapes import Answer
from counterfoil.storage.items import Add, Item, Key
from counterfoil.storage.shards import SHARDS, own_shard

DAYS_SHOWN = 30

_KINDS = {
    "memory.write": "writes",
    "memory.update": "updates",
    "memory.restore": "updates",
    "memory.recall": "searches",
    "memory.delete": "deletes",
}
_FREE_KIND = "deletes"
_STORED = "stored"


class DayUsage(Answer):
    date: date
    writes: int = 0
    updates: int = 0
    searches: int = 0
    deletes: int = 0


class Usage(Answer):
    month: str = Field(description="The calendar month in UTC, as `2027-01`.")
    monthly_actions: int = Field(description="Writes, updates and searches in that month.")
    stored_memories: int = Field(description="Active memories.")
    days: list[DayUsage] = Field(description="One for each day in UTC, ending today.")


@dataclass(frozen=True, slots=True)
class Meter:
    """The figures that plan limits are held against."""

    monthly_actions: int
    stored_memories: int

    @staticmethod
    def keys(workspace_id: str, now: datetime) -> list[Key]:
        return [*_shards(workspace_id, _month(now)), *_shards(workspace_id, _STORED)]

    @classmethod
    def of(cls, items: Mapping[Key, Item], workspace_id: str, now: datetime) -> Self:
        """From a read that asked for `keys`."""
        by_day = _summed(items, workspace_id, _month(now))
        actions = sum(count for name, count in by_day.items() if not name.endswith(_FREE_KIND))
        return cls(actions, _summed(items, workspace_id, _STORED)[_STORED])


def partition_of(workspace_id: str) -> str:
    return f"meter#{workspace_id}"


def metered(action: str, workspace_id: str, at: datetime) -> list[Add]:
    """Counts a receipt's action, if it is of a kind that is counted."""
    kind = _KINDS.get(action)
    return [Add(_key(workspace_id, _month(at), own_shard()), {f"{at.day}:{kind}": 1})] if kind else []


def count_stored(workspace_id: str, amount: int) -> Add:
    return Add(_key(workspace_id, _STORED, own_shard()), {_STORED: amount})


def usage_of(table: Table, workspace_id: str, now: datetime, days: int = DAYS_SHOWN) -> Usage:
    dates = [now.date() - timedelta(days=back) for back in reversed(range(days))]
    periods = {_STORED, *map(_month, dates)}
    items = table.get_many(key for period in periods for key in _shards(workspace_id, period))
    counts = {period: _summed(items, workspace_id, period) for period in periods}
    meter = Meter.of(items, workspace_id, now)
    return Usage(
        month=_month(now),
        monthly_actions=meter.monthly_actions,
        stored_memories=meter.stored_memories,
        days=[
            DayUsage(date=day, **{kind: counts[_month(day)][f"{day.day}:{kind}"] for kind in _KINDS.values()})
            for day in dates
        ],
    )


def _month(day: date) -> str:
    return f"{day.year}-{day.month:02}"


def _key(workspace_id: str, period: str, shard: int) -> Key:
    return Key(partition_of(workspace_id), f"{period}#{shard}")


def _shards(workspace_id: str, period: str) -> list[Key]:
    return [_key(workspace_id, period, shard) for shard in range(SHARDS)]


def _summed(items: Mapping[Key, Item], workspace_id: str, period: str) -> Counter[str]:
    total: Counter[str] = Counter()
    for key in items.keys() & _shards(workspace_id, period):
        total.update(items[key].counts)
    return total
