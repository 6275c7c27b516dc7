"""How many active memories a namespace holds. The count is sharded, so that writers seldom meet on one item."""

from collections import Counter
from datetime import datetime

from counterfoil.memories.pointers import listing
from counterfoil.memories.store import load_memory
from counterfoil.ports import Table
from counterfoil.storage.items import Add, Key
from counterfoil.storage.records import walk
from counterfoil.storage.shards import own_shard


def partition_of(workspace_id: str) -> str:
    return f"count#{workspace_id}"


def count_in(workspace_id: str, namespace_id: str, amount: int) -> Add:
    return Add(Key(partition_of(workspace_id), f"{namespace_id}#{own_shard()}"), {"memories": amount})


def live_counts(table: Table, workspace_id: str) -> Counter[str]:
    """By namespace id."""
    counts: Counter[str] = Counter()
    for item in walk(table, partition_of(workspace_id), step=1000):
        counts[item.key.sort.partition("#")[0]] += item.counts["memories"]
    return counts


def last_activity(table: Table, workspace_id: str, namespace_id: str) -> datetime | None:
    """When the namespace's newest active memory was last written."""
    newest = table.query(listing(workspace_id, namespace_id), descending=True, limit=1)
    memory = load_memory(table, workspace_id, newest[0].body) if newest else None
    return memory.record.updated_at if memory else None
