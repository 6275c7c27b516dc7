"""What a caller takes away as proof: bundles, checkpoints and consistency proofs."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import islice
from typing import TypeVar

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.errors import Conflict, Invalid
from counterfoil.memories.changes import committed_values
from counterfoil.memories.store import load_version, no_such_memory, present_memory
from counterfoil.memories.texts import text_of
from counterfoil.ports import Table
from counterfoil.receipts import log
from counterfoil.receipts.bundles import Bundle, OpenedBundle
from counterfoil.receipts.openings import Opening
from counterfoil.receipts.reading import no_such_receipt, visible_receipt
from counterfoil.receipts.records import Receipt
from counterfoil.receipts.sealing import waiting_tasks
from counterfoil.services import Services
from counterfoil.shapes import Answer, Query, invalid_field
from counterfoil.storage.cursors import MAX_EXAMINED

T = TypeVar("T")

_SEALED_WITHIN = timedelta(seconds=4)
_POLL_SECONDS = 0.1


class LogView(Answer):
    size: int = Field(description="How many receipts the checkpoint covers.")
    checkpoint: str | None = Field(description="A C2SP signed note. Null only until the first receipt is sealed.")
    verifier_key: str = Field(description="The public key, in signed-note form.")
    handovers: list[str] = Field(
        default=[],
        description="For each move of the workspace, a note signed by the old key and the new. Oldest first.",
    )


class ConsistencyQuery(Query):
    old_size: int = Field(alias="from", ge=0, description="The size of the earlier checkpoint.")
    new_size: int | None = Field(default=None, alias="to", ge=0, description="Left out, that of the latest.")


class ConsistencyProof(Answer):
    proof: list[str] = Field(description="RFC 6962, each hash in base64. Empty from 0, and between equal sizes.")


def describe_log(services: Services, caller: Caller) -> LogView:
    """A workspace that was made a moment ago waits for its first checkpoint."""
    workspace = caller.workspace
    signed = _once_sealed(services, workspace.created_at, lambda: _signed_head(services, caller))
    return LogView(
        size=signed.size if signed else 0,
        checkpoint=signed.note if signed else None,
        verifier_key=str(log.verifier_key_of(services, workspace.id)),
        handovers=[log.KeptHandover.of(item).note for item in log.handover_items(services.table, workspace.id)],
    )


def consistency_between(services: Services, caller: Caller, query: ConsistencyQuery) -> ConsistencyProof:
    signed = _signed_head(services, caller)
    size = signed.size if signed else 0
    new_size = size if query.new_size is None else query.new_size
    if new_size > size:
        raise invalid_field("to", f"is past the log's size, {size}")
    if query.old_size > new_size:
        raise invalid_field("from", f"is past the later size, {new_size}")
    return ConsistencyProof(proof=log.prove_consistency(services.table, caller.workspace.id, query.old_size, new_size))


def bundle_of(table: Table, receipt: Receipt) -> Bundle:
    """Two batch reads, whatever the log's size."""
    signed, leaves = log.sealed_leaves(table, receipt.workspace_id, [receipt.hash])
    if not signed or not leaves:
        raise Conflict("receipt_not_sealed", "The receipt is not in the log yet. Try again shortly.", retry_after=1)
    index = leaves[receipt.hash].index
    proof = log.prove_inclusion(table, receipt.workspace_id, index, signed.size)
    return Bundle(receipt=receipt.body, leaf_index=index, proof=proof, checkpoint=signed.note)


def opened_bundle_of(services: Services, caller: Caller, receipt: Receipt, scope: str | None) -> OpenedBundle:
    """With the version of the memory that the receipt made, for a caller who can read that memory."""
    if not {"memory_id", "version", "commitments"} <= receipt.body.keys():
        message = "opening: only a receipt for a version of a memory has one. A search's opens with its `query_salt`."
        raise Invalid("nothing_to_open", message, field="opening")
    current = present_memory(services, caller, receipt.body["memory_id"], scope).record
    if (memory := load_version(services.table, current, receipt.body["version"])) is None:
        raise no_such_memory()
    opening = Opening(salt=memory.salt, values=committed_values(memory) | {"content": text_of(services, memory)})
    return OpenedBundle(**vars(bundle_of(services.table, receipt)), opening=opening)


def receipt_with_hash(services: Services, caller: Caller, receipt_hash: str) -> Receipt:
    """It waits for one that was written a moment ago, because A's CLI does not try again."""
    table, workspace_id = services.table, caller.workspace.id

    def sealed() -> log.Leaf | None:
        return log.sealed_leaves(table, workspace_id, [receipt_hash])[1].get(receipt_hash)

    if not (leaf := sealed()):
        waiting = islice(waiting_tasks(table, workspace_id, descending=True), MAX_EXAMINED)
        if task := next((task for task in waiting if task.subject["hash"] == receipt_hash), None):
            receipt = visible_receipt(services, caller, task.id)
            _once_sealed(services, datetime.fromisoformat(receipt.body["at"]), sealed)
            return receipt
        # It may have been sealed between the two reads.
        if not (leaf := sealed()):
            raise no_such_receipt()
    return visible_receipt(services, caller, leaf.receipt_id)


def _signed_head(services: Services, caller: Caller) -> log.SignedHead | None:
    return log.sealed_leaves(services.table, caller.workspace.id, [])[0]


def _once_sealed(services: Services, written_at: datetime, read: Callable[[], T | None]) -> T | None:
    """Reads until there is something, but only in the first seconds after the write: an outage holds up nobody."""
    patience = min(written_at + _SEALED_WITHIN - services.now(), _SEALED_WITHIN)
    deadline = time.monotonic() + patience.total_seconds()
    while not (found := read()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return found
