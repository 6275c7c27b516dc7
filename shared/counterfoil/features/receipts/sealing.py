"""Puts receipts into their workspace's log, in three steps that may each be cut short or run twice at once.

Append, sign what was committed, and only then finish the tasks. A task therefore outlives any crash or outage that
leaves its receipt outside a checkpoint.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from counterfoil.common.iterables import chunks
from counterfoil.domain.merkle import Frontier, frontier_nodes
from counterfoil.features.context import Services
from counterfoil.features.receipts.log import Head, Leaf, SignedHead, Tiles, log_damaged, origin_of
from counterfoil.features.receipts.notes import sign_checkpoint
from counterfoil.ports.table import MAX_TRANSACTION_ACTIONS, Delete, Expect, Table, Write
from counterfoil.storage.outbox import Task, tasks_of
from counterfoil.storage.repository import load
from counterfoil.storage.unit_of_work import commit_groups, retry_on_conflict
from counterfoil_client.verifier.notes import Checkpoint

# Leaves a transaction room for the head, four tiles of leaves, and the tiles above them.
_LEAVES_AT_ONCE = 84


def run_seal_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """The tasks are of one workspace."""
    table, workspace_id = services.table, tasks[0].workspace_id
    for some in chunks(tasks, _LEAVES_AT_ONCE):
        receipt_ids = {task.subject["hash"]: task.id for task in some}
        retry_on_conflict(partial(_append, table, workspace_id, receipt_ids))
    finishing = [Delete(key) for key in dict.fromkeys(task.key for task in tasks)]
    room = MAX_TRANSACTION_ACTIONS - 1
    retry_on_conflict(lambda: table.transact([*_signing(services, workspace_id), *finishing[:room]]))
    commit_groups(table, [[write] for write in finishing[room:]])


def waiting_tasks(table: Table, workspace_id: str, *, descending: bool = False) -> Iterator[Task]:
    """One for each of the workspace's receipts that is not sealed yet."""
    return tasks_of(table, workspace_id, "seal", descending=descending)


def _append(table: Table, workspace_id: str, receipt_ids: dict[str, str]) -> None:
    """Adds those of these receipts, given by hash, that the log does not hold yet."""
    head_key = Head.key_for(workspace_id)
    held = table.get_many([head_key, *(Leaf.key_for(workspace_id, each) for each in receipt_ids)])
    new = {each: owner for each, owner in receipt_ids.items() if Leaf.key_for(workspace_id, each) not in held}
    if not new:
        return
    head = Head.of(held[head_key]) if head_key in held else None
    edge = frontier_nodes(head.size if head else 0)
    tiles = Tiles(table, workspace_id, edge)
    before = Frontier(head.size if head else 0, tuple(tiles.hashes[node] for node in edge))
    if head and before.root.hex() != head.root:
        raise log_damaged()
    after, completed = before.append(map(bytes.fromhex, new))
    leaves = (
        Leaf(workspace_id=workspace_id, hash=each, receipt_id=owner, index=index)
        for index, (each, owner) in enumerate(new.items(), before.size)
    )
    new_head = Head(workspace_id=workspace_id, size=after.size, root=after.root.hex())
    # Without a head the first tile must be new too, or a lost head would start a second log over the first.
    over_tile = Expect.ANYTHING if head else Expect.ABSENT
    table.transact(
        [
            new_head.put(held[head_key].revision if head else Expect.ABSENT),
            *(tile.put(over_tile) for tile in tiles.grown(completed, list(new.values()))),
            *(leaf.create() for leaf in leaves),
        ]
    )


def _signing(services: Services, workspace_id: str) -> list[Write]:
    """The write that brings the checkpoint up to the committed head, if it is behind."""
    signed = load(services.table, SignedHead, SignedHead.key_for(workspace_id))
    found = load(services.table, Head, Head.key_for(workspace_id))
    if not found or (signed and signed.record.size > found.record.size):
        raise log_damaged()
    head = found.record
    if signed and signed.record.size == head.size:
        return []
    note = sign_checkpoint(Checkpoint(origin_of(workspace_id), head.size, bytes.fromhex(head.root)), services.signer)
    latest = SignedHead(workspace_id=workspace_id, size=head.size, note=note)
    return [signed.replace(latest) if signed else latest.create()]
