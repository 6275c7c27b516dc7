"""Audit a log: find the keys that signed it, replay it from its leaves, and check receipts against it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from counterfoil.common.iterables import chunks
from counterfoil.domain.merkle import Frontier, Node
from counterfoil.domain.receipts import Receipt
from counterfoil.features.admin.audit.report import Finding, Report
from counterfoil.features.context import Services
from counterfoil.features.receipts.log import origin_of
from counterfoil.ports.table import Item
from counterfoil.storage.audit import is_receipt_at, try_parse
from counterfoil.storage.log import TILE_HEIGHT, TILE_WIDTH, HandoverRecord, SignedHead
from counterfoil.storage.store import Store
from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.handovers import Handover, find_signing_key, key_chain
from counterfoil_client.verifier.merkle import HASH_BYTES, receipt_leaf_hash
from counterfoil_client.verifier.notes import VerifierKey, open_checkpoint


class KeyHistory(NamedTuple):
    keys: list[VerifierKey]
    """Oldest first. The last one signs today."""
    handovers: list[Handover]


def read_key_history(services: Services, report: Report, public_key: bytes | None) -> KeyHistory:
    """Follow the handovers from a trusted key. Without one, the backend's own is trusted, and must be the latest."""
    trusted = VerifierKey(origin_of(report.workspace_id), public_key or services.signer.public_key())
    records = [try_parse(HandoverRecord, item) for item in services.store.log.handover_items(report.workspace_id)]
    try:
        handovers = [Handover.open(record.note if record else "") for record in records]
        keys = key_chain(handovers, trusted)
        if public_key is None and keys[-1] != trusted:
            raise NoteError("The last handover is not to this backend's key.")
    except NoteError as error:
        report.add([Finding("checkpoint", "handovers", "altered", str(error))])
        return KeyHistory([trusted], [])
    report.verifier_keys = list(map(str, keys))
    return KeyHistory(keys, handovers)


def replay_log(store: Store, report: Report, history: KeyHistory, saved_note: str | None) -> Iterator[Finding]:
    """Rebuild the log from its leaves, and compare it with the receipts, stored nodes, head and checkpoints."""
    workspace_id = report.workspace_id
    # The checkpoint is read first, so that a sealer at work can only leave it behind the head.
    signed_item = store.audit.checkpoint_item(workspace_id)
    signed, head = try_parse(SignedHead, signed_item), store.audit.head(workspace_id)
    report.log_size = size = head.size if head else 0
    claims = {"head": (size, head.root)} if head else {}
    for checkpoint in (handover.checkpoint for handover in history.handovers):
        claims[f"handover at {checkpoint.size}"] = checkpoint.size, checkpoint.root.hex()
    for name, note in (("latest", signed.note if signed else "" if signed_item else None), ("saved", saved_note)):
        try:
            if note is not None:
                key = find_signing_key(note, history.keys) if name == "saved" else history.keys[-1]
                checkpoint = open_checkpoint(note, key)
                claims[name] = checkpoint.size, checkpoint.root.hex()
        except NoteError as error:
            yield Finding("checkpoint", name, "altered", str(error))
    if signed and "latest" in claims and signed.size != claims["latest"][0]:
        yield Finding("checkpoint", "latest", "altered", "Its stored size is not the one that was signed.")

    frontier, roots = Frontier(), {0: Frontier().root.hex()}
    while frontier.size < size:
        number, count = frontier.size // TILE_WIDTH, min(TILE_WIDTH, size - frontier.size)
        tile = store.audit.tile(workspace_id, 0, number)
        if not tile or min(len(tile.receipt_ids), len(tile.hashes) // HASH_BYTES) < count:
            detail = f"Leaves from {frontier.size} on are missing, so the rest of the log cannot be replayed."
            yield Finding("log", f"tile 0/{number}", "dropped", detail)
            return
        leaves = tile.hashes_at(0, count)
        yield from _check_leaves(store, workspace_id, frontier.size, tile.receipt_ids[:count], leaves)
        for claimed, _ in claims.values():
            if frontier.size < claimed <= frontier.size + count:
                roots[claimed] = frontier.append(leaves[: claimed - frontier.size])[0].root.hex()
        frontier, completed = frontier.append(leaves)
        yield from _check_nodes(store, workspace_id, completed)

    for name, (claimed, root) in claims.items():
        if claimed > size:
            yield Finding("checkpoint", name, "rolled_back", f"It covers {claimed} receipts, and the log has {size}.")
        elif roots.get(claimed) != root:
            detail = f"The first {claimed} receipts in the log do not give its root."
            yield Finding("log" if name == "head" else "checkpoint", name, "altered", detail)


def check_checkpoint(store: Store, workspace_id: str) -> Iterator[Finding]:
    """Check that the checkpoint covers the log. It lags only by receipts whose tasks have not finished."""
    item = store.audit.checkpoint_item(workspace_id)
    signed = try_parse(SignedHead, item)
    covered = signed.size if signed else 0
    tile = store.audit.tile(workspace_id, 0, covered // TILE_WIDTH)
    uncovered = set(tile.receipt_ids[covered % TILE_WIDTH :] if tile else ())
    if uncovered:
        uncovered -= {task.id for task in store.outbox.of_workspace(workspace_id, "seal")}
    # A task finishes only with or after the checkpoint that covers it.
    if uncovered and store.audit.checkpoint_item(workspace_id) == item:
        if item is None:
            yield Finding("checkpoint", "latest", "dropped", "It is gone, though receipts have been sealed.")
        else:
            yield Finding("checkpoint", "latest", "rolled_back", f"It covers {covered} receipts, and more were sealed.")


def intact(item: Item | None) -> Receipt | None:
    """Parse a receipt, if it agrees with its own hash and with where it is stored."""
    if item and (receipt := try_parse(Receipt, item)):
        outside = {"id": receipt.id, "action": receipt.action, "workspace_id": receipt.workspace_id}
        consistent = is_receipt_at(item, receipt.workspace_id, receipt.id) and outside.items() <= receipt.body.items()
        with suppress(ValueError):
            return receipt if consistent and receipt_leaf_hash(receipt.body).hex() == receipt.hash else None
    return None


def check_unsealed(store: Store, workspace_id: str) -> Iterator[Finding]:
    """Check the receipts that wait to be sealed against the hashes in their tasks."""
    for tasks in chunks(store.outbox.of_workspace(workspace_id, "seal")):
        items = store.audit.receipt_items(workspace_id, (task.id for task in tasks))
        for task in tasks:
            yield from _check_hash(task.id, items.get(task.id), task.subject["hash"], "in the sealer's queue")


def check_logged(store: Store, workspace_id: str, receipts: Sequence[Receipt]) -> Iterator[Finding]:
    """Check that each receipt is in the log, or waits to be sealed."""
    if outside := _outside_log(store, workspace_id, receipts):
        unclaimed = {receipt.hash: receipt for receipt in outside}
        for task in store.outbox.of_workspace(workspace_id, "seal"):
            unclaimed.pop(task.subject["hash"], None)
        # A task ends only after its receipt is in the log, so a second look finds any that was sealed meanwhile.
        for receipt in _outside_log(store, workspace_id, list(unclaimed.values())):
            yield Finding("receipt", receipt.id, "added", "It is neither in the log nor waiting to be sealed.")


def _check_leaves(
    store: Store, workspace_id: str, start: int, receipt_ids: Sequence[str], leaves: list[bytes]
) -> Iterator[Finding]:
    """Check one tile's leaves. Corrects in `leaves` any hash that was altered, so the nodes above are not blamed."""
    items = store.audit.receipt_items(workspace_id, receipt_ids)
    receipts = [intact(items.get(receipt_id)) for receipt_id in receipt_ids]
    leaf_records = store.audit.leaves(workspace_id, (receipt.hash for receipt in receipts if receipt))
    for offset, (receipt_id, receipt) in enumerate(zip(receipt_ids, receipts, strict=True)):
        index, logged = start + offset, leaves[offset].hex()
        leaf = leaf_records.get(receipt.hash) if receipt else None
        indexed = leaf is not None and (leaf.index, leaf.receipt_id) == (index, receipt_id)
        if receipt and receipt.hash == logged:
            if not indexed:
                yield Finding("receipt", receipt_id, "hidden", f"Its pointer to leaf {index} is missing or wrong.")
        elif receipt and indexed:
            leaves[offset] = bytes.fromhex(receipt.hash)
            yield Finding("log", f"leaf {index}", "altered", f"It is not the hash of receipt {receipt_id}.")
        else:
            yield from _check_hash(receipt_id, items.get(receipt_id), logged, f"at leaf {index} of the log")


def _check_nodes(store: Store, workspace_id: str, completed: Mapping[Node, bytes]) -> Iterator[Finding]:
    for node, digest in completed.items():
        if node.level and node.level % TILE_HEIGHT == 0:
            tile = store.audit.tile(workspace_id, node.level // TILE_HEIGHT, node.index // TILE_WIDTH)
            if not tile or tile.hashes_at(node.index % TILE_WIDTH, 1) != [digest]:
                first, last = node.index << node.level, ((node.index + 1) << node.level) - 1
                detail = f"It does not match leaves {first} to {last}."
                yield Finding("log", f"node {node.level}/{node.index}", "altered" if tile else "dropped", detail)


def _check_hash(receipt_id: str, item: Item | None, expected: str, where: str) -> Iterator[Finding]:
    if item is None:
        yield Finding("receipt", receipt_id, "dropped", f"It is {where}, and is no longer stored.")
    elif not (receipt := intact(item)) or receipt.hash != expected:
        yield Finding("receipt", receipt_id, "altered", f"It does not match its hash {where}.")


def _outside_log(store: Store, workspace_id: str, receipts: Sequence[Receipt]) -> list[Receipt]:
    leaves = store.audit.leaves(workspace_id, (receipt.hash for receipt in receipts))
    indexes = {leaf_hash: leaf.index for leaf_hash, leaf in leaves.items()}
    head = store.audit.head(workspace_id)
    tiles = store.audit.leaf_tiles(workspace_id, (index // TILE_WIDTH for index in indexes.values()))

    def logged(receipt: Receipt) -> bool:
        index = indexes.get(receipt.hash, -1)
        tile = tiles.get(index // TILE_WIDTH) if head and 0 <= index < head.size else None
        return tile is not None and tile.hashes_at(index % TILE_WIDTH, 1) == [bytes.fromhex(receipt.hash)]

    return [receipt for receipt in receipts if not logged(receipt)]
