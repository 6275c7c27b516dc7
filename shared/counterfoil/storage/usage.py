"""The repository of usage meters."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime, timedelta

from counterfoil.domain.usage import DayUsage, Meter, Usage
from counterfoil.ports.table import Add, Item, Key, Table
from counterfoil.storage.repository import SHARDS, own_shard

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


def meter_partition(workspace_id: str) -> str:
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
    meter = _meter(items, workspace_id, now)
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
    return Key(meter_partition(workspace_id), f"{period}#{shard}")


def _shards(workspace_id: str, period: str) -> list[Key]:
    return [_key(workspace_id, period, shard) for shard in range(SHARDS)]


def _summed(items: Mapping[Key, Item], workspace_id: str, period: str) -> Counter[str]:
    total: Counter[str] = Counter()
    for key in items.keys() & _shards(workspace_id, period):
        total.update(items[key].counts)
    return total


def read_meter(table: Table, workspace_id: str, now: datetime) -> Meter:
    keys = [*_shards(workspace_id, _month(now)), *_shards(workspace_id, _STORED)]
    return _meter(table.get_many(keys), workspace_id, now)


def _meter(items: Mapping[Key, Item], workspace_id: str, now: datetime) -> Meter:
    by_day = _summed(items, workspace_id, _month(now))
    actions = sum(count for name, count in by_day.items() if not name.endswith(_FREE_KIND))
    return Meter(actions, _summed(items, workspace_id, _STORED)[_STORED])
