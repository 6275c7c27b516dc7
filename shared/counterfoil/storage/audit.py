"""Reads for the audit, which must cope with items that were tampered with.

A record that cannot be parsed reads as None. Where that must be told from a missing one, the raw item is returned.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal

from counterfoil.common.iterables import chunks
from counterfoil.domain.memories import JobRecord, MemoryRecord
from counterfoil.domain.receipts import Receipt
from counterfoil.ports.table import Item, Key
from counterfoil.storage.identity import ApiKeyRepository, MemberRepository, NamespaceRepository, WorkspaceRepository
from counterfoil.storage.ingest import JobRepository
from counterfoil.storage.log import Leaf, LogHead, LogRepository, Tile
from counterfoil.storage.memories import MemoryRepository
from counterfoil.storage.receipts import ReceiptRepository
from counterfoil.storage.repository import R, TableAccess, scan_partition, stored

AccessKind = Literal["settings", "namespace", "member", "key"]


class AuditReader(TableAccess):
    """Reads the items of logs, receipts, access and memories, whatever state they are in."""

    # The log

    def head(self, workspace_id: str) -> LogHead | None:
        return try_parse(LogHead, self._table.get(LogRepository.head_key(workspace_id)))

    def checkpoint_item(self, workspace_id: str) -> Item | None:
        return self._table.get(LogRepository.checkpoint_key(workspace_id))

    def tile(self, workspace_id: str, tier: int, number: int) -> Tile | None:
        return try_parse(Tile, self._table.get(LogRepository.tile_key(workspace_id, tier, number)))

    def leaf_tiles(self, workspace_id: str, numbers: Iterable[int]) -> dict[int, Tile]:
        """Read tiles of tier 0, by number."""
        items = self._table.get_many({LogRepository.tile_key(workspace_id, 0, number) for number in numbers})
        return {tile.number: tile for item in items.values() if (tile := try_parse(Tile, item))}

    def leaves(self, workspace_id: str, hashes: Iterable[str]) -> dict[str, Leaf]:
        """Read leaves, by receipt hash."""
        items = self._table.get_many(LogRepository.leaf_key(workspace_id, leaf_hash) for leaf_hash in hashes)
        return {key.sort: leaf for key, item in items.items() if (leaf := try_parse(Leaf, item))}

    # Receipts

    def all_receipt_items(self, workspace_id: str) -> Iterator[tuple[str, Item]]:
        """Read every receipt's id and item, oldest first."""
        items = scan_partition(self._table, ReceiptRepository.list_name(workspace_id))
        return ((item.key.sort, item) for item in items)

    def receipt_items(self, workspace_id: str, receipt_ids: Iterable[str]) -> dict[str, Item]:
        """Read the items of the receipts that exist, by id."""
        items = self._table.get_many(ReceiptRepository.key(workspace_id, receipt_id) for receipt_id in receipt_ids)
        return {key.sort: item for key, item in items.items()}

    def receipt_items_of_memory(self, workspace_id: str, memory_id: str) -> list[Item]:
        entries = scan_partition(self._table, ReceiptRepository.list_name(workspace_id, memory_id))
        return list(self.receipt_items(workspace_id, (entry.key.sort for entry in entries)).values())

    def receipt_items_of_actions(self, workspace_id: str, actions: Iterable[str]) -> Iterator[Item]:
        """Read the items of these actions' receipts, oldest first."""
        lists = (
            scan_partition(self._table, ReceiptRepository.list_name(workspace_id, action=each)) for each in actions
        )
        for receipt_ids in chunks(sorted({entry.key.sort for entries in lists for entry in entries})):
            yield from (item for _, item in sorted(self.receipt_items(workspace_id, receipt_ids).items()))

    def unindexed(self, receipts: Sequence[Receipt]) -> list[Receipt]:
        """Return those of these receipts that lack an entry in a secondary index."""
        keys_of = ReceiptRepository.index_keys
        entries = self._table.get_many(key for receipt in receipts for key in keys_of(receipt))
        return [receipt for receipt in receipts if not all(key in entries for key in keys_of(receipt))]

    # Access

    def access_items(self, workspace_id: str) -> Iterator[tuple[AccessKind, str, Item]]:
        """Read the workspace's settings, namespaces, members and keys, each with its kind and the id in its key."""
        if settings := self._table.get(WorkspaceRepository.key(workspace_id)):
            yield "settings", workspace_id, settings
        ranges: dict[AccessKind, Key] = {
            "namespace": NamespaceRepository.key(workspace_id, ""),
            "member": MemberRepository.key(workspace_id, ""),
            "key": ApiKeyRepository.key(workspace_id, ""),
        }
        for kind, (partition, prefix) in ranges.items():
            for item in scan_partition(self._table, partition, prefix=prefix):
                yield kind, item.key.sort.removeprefix(prefix), item

    # Memories

    def memory_item(self, workspace_id: str, memory_id: str) -> Item | None:
        return self._table.get(MemoryRepository.key(workspace_id, memory_id))

    def version_items(self, workspace_id: str, memory_id: str, *, after: int) -> Iterator[tuple[int | None, Item]]:
        """Read a memory's items past version `after`, each with the version that its key names, if any."""
        start = MemoryRepository.version_key(workspace_id, memory_id, after)
        for item in scan_partition(self._table, start.partition, after=start.sort):
            digits = item.key.sort.rpartition("#")[2]
            key = MemoryRepository.version_key(workspace_id, memory_id, int(digits)) if digits.isdecimal() else None
            yield int(digits) if key == item.key else None, item

    def content(self, memory: MemoryRecord) -> bytes | None:
        """Read the bytes of a memory's text, or None if its blob is missing."""
        return self._backend.blobs.get(memory.content_blob) if memory.content_blob else (memory.content or "").encode()

    def missing_indexes_and_job(self, memory: MemoryRecord) -> tuple[set[str], JobRecord | None]:
        """Read the names of the secondary indexes that fail to lead to a memory, and its ingest job."""
        keys, job_key = MemoryRepository.index_keys(memory), JobRepository.key(memory.workspace_id, memory.job_id)
        items = self._table.get_many([*keys, job_key])
        missing = {key.partition.partition("#")[0] for key in keys if key not in items or items[key].body != memory.id}
        return missing, try_parse(JobRecord, items.get(job_key))

    def with_parents(self, items: Sequence[Item]) -> list[tuple[Item, Item | None]]:
        """Pair each item with what accounts for it: a version's receipt, or an index entry's memory."""
        keys = list(map(_parent_key, items))
        parents = self._table.get_many(set(keys))
        return [(item, parents.get(key)) for item, key in zip(items, keys, strict=True)]

    def is_unchanged(self, item: Item) -> bool:
        return self._table.get(item.key) == item


def try_parse(record_type: type[R], item: Item | None) -> R | None:
    """Parse an item, or return None if it is missing or damaged."""
    with suppress(ValueError):
        return stored(record_type, item).record if item else None
    return None


def is_receipt_at(item: Item, workspace_id: str, receipt_id: str) -> bool:
    """Check whether an item is stored where this receipt belongs."""
    return item.key == ReceiptRepository.key(workspace_id, receipt_id)


def is_memory_at(item: Item, workspace_id: str, memory_id: str) -> bool:
    """Check whether an item is stored where this memory's current version belongs."""
    return item.key == MemoryRepository.key(workspace_id, memory_id)


def is_index_entry_of(entry: Item, memory: Item | None) -> bool:
    return entry.key in MemoryRepository.index_keys(try_parse(MemoryRecord, memory))


def _parent_key(item: Item) -> Key:
    kind, workspace_id, memory_id = MemoryRepository.describe_item(item)
    if kind != "memory":
        return MemoryRepository.key(workspace_id, memory_id)
    memory = try_parse(MemoryRecord, item)
    return ReceiptRepository.key(workspace_id, memory.receipt_id if memory else "")
