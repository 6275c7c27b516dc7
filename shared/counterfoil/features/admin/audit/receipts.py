"""Checks that each stored receipt is one that the log holds, or is about to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from counterfoil.common.iterables import chunks
from counterfoil.domain.receipts import Receipt
from counterfoil.features.admin.audit.findings import Finding, readable
from counterfoil.features.receipts.log import WIDTH, Head, Leaf, Tile
from counterfoil.features.receipts.sealing import waiting_tasks
from counterfoil.ports.table import Item, Table
from counterfoil_client.verifier.merkle import receipt_leaf_hash


def intact(item: Item | None) -> Receipt | None:
    """The receipt, if it agrees with its own hash and with where it is stored."""
    if item and (receipt := readable(Receipt, item)):
        outside = {"id": receipt.id, "action": receipt.action, "workspace_id": receipt.workspace_id}
        in_place = receipt.key == item.key and outside.items() <= receipt.body.items()
        with suppress(ValueError):
            return receipt if in_place and receipt_leaf_hash(receipt.body).hex() == receipt.hash else None
    return None


def against_hash(receipt_id: str, item: Item | None, expected: str, place: str) -> Iterator[Finding]:
    if item is None:
        yield Finding("receipt", receipt_id, "dropped", f"It is {place}, and is no longer stored.")
    elif not (receipt := intact(item)) or receipt.hash != expected:
        yield Finding("receipt", receipt_id, "altered", f"It does not match its hash {place}.")


def check_waiting(table: Table, workspace_id: str) -> Iterator[Finding]:
    for tasks in chunks(waiting_tasks(table, workspace_id)):
        items = table.get_many(Receipt.key_for(workspace_id, task.id) for task in tasks)
        for task in tasks:
            item = items.get(Receipt.key_for(workspace_id, task.id))
            yield from against_hash(task.id, item, task.subject["hash"], "in the sealer's queue")


def check_logged(table: Table, workspace_id: str, receipts: Sequence[Receipt]) -> Iterator[Finding]:
    if outside := _outside_log(table, workspace_id, receipts):
        unclaimed = {receipt.hash: receipt for receipt in outside}
        for task in waiting_tasks(table, workspace_id):
            unclaimed.pop(task.subject["hash"], None)
        # A task ends only after its receipt is in the log, so a second look finds any that was sealed meanwhile.
        for receipt in _outside_log(table, workspace_id, list(unclaimed.values())):
            yield Finding("receipt", receipt.id, "added", "It is neither in the log nor waiting to be sealed.")


def unlisted(table: Table, receipts: Sequence[Receipt]) -> list[Receipt]:
    held = table.get_many(key for receipt in receipts for key in receipt.list_keys)
    return [receipt for receipt in receipts if not all(key in held for key in receipt.list_keys)]


def _outside_log(table: Table, workspace_id: str, receipts: Sequence[Receipt]) -> list[Receipt]:
    items = table.get_many(Leaf.key_for(workspace_id, receipt.hash) for receipt in receipts)
    places = {key.sort: leaf.index for key, item in items.items() if (leaf := readable(Leaf, item))}
    head = readable(Head, table.get(Head.key_for(workspace_id)))
    tile_items = table.get_many({Tile.key_for(workspace_id, 0, index // WIDTH) for index in places.values()})
    tiles = {tile.number: tile for item in tile_items.values() if (tile := readable(Tile, item))}

    def logged(receipt: Receipt) -> bool:
        index = places.get(receipt.hash, -1)
        tile = tiles.get(index // WIDTH) if head and 0 <= index < head.size else None
        return tile is not None and tile.hashes_at(index % WIDTH, 1) == [bytes.fromhex(receipt.hash)]

    return [receipt for receipt in receipts if not logged(receipt)]
