"""Turns a memory's old and new state into one transaction's writes. Every change to a memory is made here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from counterfoil.domain.memories import (
    JobRecord,
    MemoryRecord,
    commitments_to,
    content_hash_of,
    new_job,
)
from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import Receipt, new_receipt, new_salt
from counterfoil.features.context import Services
from counterfoil.ports.table import MAX_TRANSACTION_ACTIONS, Delete, Expect, Key, Put, Write
from counterfoil.storage.ingest import PassageVectors, index_task, pending_entry, purge_task
from counterfoil.storage.memories import relinking
from counterfoil.storage.outbox import memory_event_task
from counterfoil.storage.receipts import ReceiptRepository
from counterfoil.storage.repository import Stored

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
class Change:
    memory: MemoryRecord
    receipt: Receipt
    writes: list[Write]


def create_change(memory: MemoryRecord, embedded: PassageVectors | None = None, **facts: Any) -> Change:
    """A memory that is `ready` from the start is searchable on return, by the vectors in `embedded` or by keyword."""
    memory, receipt = with_receipt("memory.write", memory, memory.provenance, facts)
    job = new_job(memory)
    writes = [
        memory.create(),
        job.put(),
        index_task(memory, job.id).put(),
        *ReceiptRepository.create(receipt),
        *relinking(None, memory),
    ]
    if memory.status == "ready":
        writes.append(pending_entry(memory, embedded).put())
    return Change(memory, receipt, writes)


def revise_change(
    action: str,
    before: Stored[MemoryRecord],
    values: dict[str, Any],
    actor: Provenance,
    now: datetime,
    embedded: PassageVectors | None = None,
    **facts: Any,
) -> Change:
    """The next version, with these fields changed. Searches and lists see it on return."""
    old = before.record
    values = {"reason": None, "reason_metadata": None} | values
    if values.get("lifecycle") == "deleted" and old.lifecycle != "deleted":
        values["was_superseded"] = old.lifecycle == "superseded"
    new = old.changed(**values, version=old.version + 1, updated_at=now, first_of_twins=False)
    if new.content_hash != old.content_hash:
        new = new.changed(text_version=new.version, embedding=values.get("embedding"))
    new, receipt = with_receipt(action, new, actor, facts)
    kept = Put(MemoryRecord.version_key(old.workspace_id, old.id, old.version), old.put().body)
    writes = [before.replace(new), kept, index_task(new).put(), pending_entry(new, embedded).put()]
    return Change(new, receipt, [*writes, *ReceiptRepository.create(receipt), *relinking(old, new)])


def merge_changes(leaving: Sequence[Write], arriving: Sequence[Write]) -> list[Write]:
    """Two changes as one, where the second takes a pointer that the first gives up."""
    given_up = {write.key for write in leaving if isinstance(write, Delete)}
    taken: dict[Key, Write] = {
        write.key: Put(write.key, write.body, Expect.ANYTHING)
        for write in arriving
        if isinstance(write, Put) and write.key in given_up
    }
    return [*(write for write in (*leaving, *arriving) if write.key not in taken), *taken.values()]


def with_receipt(
    action: str, memory: MemoryRecord, actor: Provenance, facts: dict[str, Any]
) -> tuple[MemoryRecord, Receipt]:
    deleted_at = (memory.deleted_at or memory.updated_at) if memory.lifecycle == "deleted" else None
    receipt = new_receipt(
        action,
        memory.workspace_id,
        actor,
        memory.updated_at,
        [memory.namespace_id],
        memory_id=memory.id,
        version=memory.version,
        lifecycle=memory.lifecycle,
        commitments=commitments_to(memory),
        **facts,
    )
    return memory.changed(receipt_id=receipt.id, receipt_hash=receipt.hash, deleted_at=deleted_at), receipt


def soft_deletion(
    memory: Stored[MemoryRecord], actor: Provenance, now: datetime, why: Mapping[str, Any] | None = None, **facts: Any
) -> Change:
    """`why` holds the new version's `reason` and `reason_metadata`."""
    values = {"lifecycle": "deleted", **(why or {})}
    change = revise_change("memory.delete", memory, values, actor, now, mode="soft_delete", **facts)
    change.writes.append(memory_event_task("memory.deleted", change.memory, now))
    return change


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
    recent = pending_entry(old, None)
    writes: list[Write] = [
        memory.delete(),
        Delete(JobRecord.key_for(old.workspace_id, old.job_id)),
        recent.put() if by_request else Delete(recent.key),
        purge_task(old.workspace_id, old.id, now).put(),
        *ReceiptRepository.create(receipt),
        *relinking(old, None),
    ]
    if by_request or not old.is_forgotten:
        gone = old.changed(receipt_id=receipt.id, receipt_hash=receipt.hash)
        writes.append(memory_event_task("memory.deleted", gone, now))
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
        content_hash=content_hash_of(content),
        metadata=metadata,
        salt=new_salt(),
        provenance=old.provenance.without_run(),
        updated_at=now,
    )
    about = {"mode": "redact", "erased_through": old.version, **facts}
    tombstone, receipt = with_receipt("memory.delete", tombstone, actor, about)
    writes = [
        memory.replace(tombstone),
        pending_entry(tombstone, None).put(),
        purge_task(old.workspace_id, old.id, now).put(),
        memory_event_task("memory.deleted", tombstone, now),
        *ReceiptRepository.create(receipt),
        *relinking(old, tombstone),
    ]
    return Change(tombstone, receipt, writes)


def hard_deletions(
    services: Services,
    memories: Iterable[Stored[MemoryRecord]],
    actor: Provenance,
    now: datetime,
    *,
    room_for: int = 0,
    **facts: Any,
) -> tuple[list[str], list[Write]]:
    """The ids of as many memories as fit one transaction, and its writes. It leaves room for so many more."""
    transaction, taken = services.store.unit_of_work(), []
    for memory in memories:
        writes = hard_deletion(memory, actor, now, **facts).writes
        if len(transaction.writes) + len(writes) + room_for > MAX_TRANSACTION_ACTIONS or not transaction.try_add(
            writes
        ):
            break
        taken.append(memory.record.id)
    return taken, transaction.writes
