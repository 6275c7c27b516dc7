"""Erasing a memory for good. One transaction takes it out of reach, and leaves a task that purges what remains."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from counterfoil.access.callers import Provenance
from counterfoil.events import announce_memory
from counterfoil.ingest.jobs import JobRecord, purge_task
from counterfoil.memories.changes import Change, recorded, relinking
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.texts import hash_of
from counterfoil.receipts.records import Receipt, new_receipt, new_salt
from counterfoil.search.recent import recent_entry
from counterfoil.storage.items import MAX_TRANSACTION_ACTIONS, Delete, Write
from counterfoil.storage.records import Stored
from counterfoil.storage.transactions import Transaction

# Named one by one, so that a field added later is erased unless somebody decides otherwise.
_KEPT_IN_TOMBSTONE = (
    "id",
    "workspace_id",
    "namespace_id",
    "position",
    "scope",
    "bucket",
    "memory_type",
    "playground",
    "importance",
    "confidence",
    "occurred_at",
    "created_at",
)


@dataclass(frozen=True, slots=True)
class Removal:
    receipt: Receipt
    writes: list[Write]


def hard_deletion(
    memory: Stored[MemoryRecord], actor: Provenance, now: datetime, *, by_request: bool = False, **facts: Any
) -> Removal:
    """Leaves only receipts. With `by_request`, totals that come from the index are right on return too."""
    old = memory.record
    receipt = new_receipt(
        "memory.delete",
        old.workspace_id,
        actor,
        now,
        [old.namespace_id],
        memory_id=old.id,
        mode="hard_delete",
        erased_through=old.version,
        **facts,
    )
    recent = recent_entry(old, None)
    writes: list[Write] = [
        memory.delete(),
        Delete(JobRecord.key_for(old.workspace_id, old.job_id)),
        recent.put() if by_request else Delete(recent.key),
        purge_task(old.workspace_id, old.id, now).put(),
        *receipt.writes(),
        *relinking(old, None),
    ]
    if by_request or not old.is_forgotten:
        gone = old.changed(receipt_id=receipt.id, receipt_hash=receipt.hash)
        writes.append(announce_memory("memory.deleted", gone, now))
    return Removal(receipt, writes)


def redaction(
    memory: Stored[MemoryRecord], actor: Provenance, now: datetime, content: str, metadata: dict[str, Any], **facts: Any
) -> Change:
    """Leaves a tombstone with this short text. Its salt is new, so nothing opens the earlier receipts any more."""
    old = memory.record
    tombstone = MemoryRecord(
        **{name: getattr(old, name) for name in _KEPT_IN_TOMBSTONE},
        version=old.version + 1,
        text_version=old.version + 1,
        erased_through=old.version,
        status="ready",
        lifecycle="redacted",
        content=content,
        content_bytes=len(content.encode()),
        content_hash=hash_of(content),
        metadata=metadata,
        salt=new_salt(),
        provenance=old.provenance.without_run(),
        updated_at=now,
    )
    about = {"mode": "redact", "erased_through": old.version, **facts}
    tombstone, receipt = recorded("memory.delete", tombstone, actor, about)
    writes = [
        memory.replace(tombstone),
        recent_entry(tombstone, None).put(),
        purge_task(old.workspace_id, old.id, now).put(),
        announce_memory("memory.deleted", tombstone, now),
        *receipt.writes(),
        *relinking(old, tombstone),
    ]
    return Change(tombstone, receipt, writes)


def hard_deletions(
    memories: Iterable[Stored[MemoryRecord]], actor: Provenance, now: datetime, *, room_for: int = 0, **facts: Any
) -> tuple[list[str], list[Write]]:
    """The ids of as many memories as fit one transaction, and its writes. It leaves room for so many more."""
    transaction, taken = Transaction(), []
    for memory in memories:
        writes = hard_deletion(memory, actor, now, **facts).writes
        if len(transaction.writes) + len(writes) + room_for > MAX_TRANSACTION_ACTIONS or not transaction.take(writes):
            break
        taken.append(memory.record.id)
    return taken, transaction.writes
