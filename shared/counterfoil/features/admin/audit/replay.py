"""Rebuilds a log from its leaves, and compares it with the receipts, the stored nodes, the head and checkpoints."""

from collections.abc import Iterator, Mapping, Sequence

from counterfoil.domain.merkle import Frontier, Node
from counterfoil.domain.receipts import Receipt
from counterfoil.features.admin.audit.findings import Finding, Report, readable
from counterfoil.features.admin.audit.keys import Custody
from counterfoil.features.admin.audit.receipts import against_hash, intact
from counterfoil.features.receipts.handovers import key_that_signed
from counterfoil.features.receipts.log import HEIGHT, WIDTH, Head, Leaf, SignedHead, Tile
from counterfoil.ports.table import Table
from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.merkle import HASH_BYTES
from counterfoil_client.verifier.notes import open_checkpoint


def replay(table: Table, report: Report, custody: Custody, saved_note: str | None) -> Iterator[Finding]:
    workspace_id = report.workspace_id
    # The checkpoint is read first, so that a sealer at work can only leave it behind the head.
    signed_item = table.get(SignedHead.key_for(workspace_id))
    signed, head = readable(SignedHead, signed_item), readable(Head, table.get(Head.key_for(workspace_id)))
    report.log_size = size = head.size if head else 0
    claims = {"head": (size, head.root)} if head else {}
    for checkpoint in (handover.checkpoint for handover in custody.handovers):
        claims[f"handover at {checkpoint.size}"] = checkpoint.size, checkpoint.root.hex()
    for name, note in (("latest", signed.note if signed else "" if signed_item else None), ("saved", saved_note)):
        try:
            if note is not None:
                key = key_that_signed(note, custody.keys) if name == "saved" else custody.keys[-1]
                checkpoint = open_checkpoint(note, key)
                claims[name] = checkpoint.size, checkpoint.root.hex()
        except NoteError as error:
            yield Finding("checkpoint", name, "altered", str(error))
    if signed and "latest" in claims and signed.size != claims["latest"][0]:
        yield Finding("checkpoint", "latest", "altered", "Its stored size is not the one that was signed.")

    frontier, roots = Frontier(), {0: Frontier().root.hex()}
    while frontier.size < size:
        number, count = frontier.size // WIDTH, min(WIDTH, size - frontier.size)
        tile = readable(Tile, table.get(Tile.key_for(workspace_id, 0, number)))
        if not tile or min(len(tile.receipt_ids), len(tile.hashes) // HASH_BYTES) < count:
            detail = f"Leaves from {frontier.size} on are missing, so the rest of the log cannot be replayed."
            yield Finding("log", f"tile 0/{number}", "dropped", detail)
            return
        leaves = tile.hashes_at(0, count)
        yield from _check_leaves(table, workspace_id, frontier.size, tile.receipt_ids[:count], leaves)
        for claimed, _ in claims.values():
            if frontier.size < claimed <= frontier.size + count:
                roots[claimed] = frontier.append(leaves[: claimed - frontier.size])[0].root.hex()
        frontier, completed = frontier.append(leaves)
        yield from _check_nodes(table, workspace_id, completed)

    for name, (claimed, root) in claims.items():
        if claimed > size:
            yield Finding("checkpoint", name, "rolled_back", f"It covers {claimed} receipts, and the log has {size}.")
        elif roots.get(claimed) != root:
            detail = f"The first {claimed} receipts in the log do not give its root."
            yield Finding("log" if name == "head" else "checkpoint", name, "altered", detail)


def _check_leaves(
    table: Table, workspace_id: str, start: int, receipt_ids: Sequence[str], leaves: list[bytes]
) -> Iterator[Finding]:
    """Puts right in `leaves` any hash that was changed under its receipt, so that the nodes above are not blamed."""
    items = table.get_many(Receipt.key_for(workspace_id, each) for each in receipt_ids)
    stored = [items.get(Receipt.key_for(workspace_id, each)) for each in receipt_ids]
    receipts = list(map(intact, stored))
    places = table.get_many(Leaf.key_for(workspace_id, each.hash) for each in receipts if each)
    for offset, (receipt_id, item, receipt) in enumerate(zip(receipt_ids, stored, receipts, strict=True)):
        index, logged = start + offset, leaves[offset].hex()
        leaf = readable(Leaf, places.get(Leaf.key_for(workspace_id, receipt.hash))) if receipt else None
        placed = leaf is not None and (leaf.index, leaf.receipt_id) == (index, receipt_id)
        if receipt and receipt.hash == logged:
            if not placed:
                yield Finding("receipt", receipt_id, "hidden", f"Its pointer to leaf {index} is missing or wrong.")
        elif receipt and placed:
            leaves[offset] = bytes.fromhex(receipt.hash)
            yield Finding("log", f"leaf {index}", "altered", f"It is not the hash of receipt {receipt_id}.")
        else:
            yield from against_hash(receipt_id, item, logged, f"at leaf {index} of the log")


def _check_nodes(table: Table, workspace_id: str, completed: Mapping[Node, bytes]) -> Iterator[Finding]:
    for node, digest in completed.items():
        if node.level and node.level % HEIGHT == 0:
            tile = readable(Tile, table.get(Tile.key_for(workspace_id, node.level // HEIGHT, node.index // WIDTH)))
            if not tile or tile.hashes_at(node.index % WIDTH, 1) != [digest]:
                first, last = node.index << node.level, ((node.index + 1) << node.level) - 1
                detail = f"It does not match leaves {first} to {last}."
                yield Finding("log", f"node {node.level}/{node.index}", "altered" if tile else "dropped", detail)
