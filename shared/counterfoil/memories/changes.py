"""Turns a memory's old and new state into one transaction's writes. Every change to a memory is made here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from counterfoil.access.callers import Provenance
from counterfoil.control.meters import count_stored
from counterfoil.ingest.jobs import index_task, new_job
from counterfoil.memories.counts import count_in
from counterfoil.memories.due_times import due_writes
from counterfoil.memories.pointers import pointers_to
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.timers import retiming
from counterfoil.receipts.records import Receipt, commitments, new_receipt
from counterfoil.search.recent import Embedded, recent_entry
from counterfoil.shapes import compact_json
from counterfoil.storage.items import Delete, Expect, Key, Put, Write
from counterfoil.storage.records import Stored

# Named one by one: a field added later must not change what older receipts committed to.
_OTHER_COMMITTED_FIELDS = {
    "source",
    "playground",
    "path",
    "logic_path",
    "bucket",
    "team_id",
    "memory_type",
    "semantic_key",
    "importance",
    "confidence",
    "speaker",
    "provenance",
    "claimed_provenance",
    "superseded_by",
    "occurred_at",
    "expires_at",
    "created_at",
}


@dataclass(frozen=True, slots=True)
class Change:
    memory: MemoryRecord
    receipt: Receipt
    writes: list[Write]


def committed_values(memory: MemoryRecord) -> dict[str, str]:
    fields = memory.model_dump(mode="json", include=_OTHER_COMMITTED_FIELDS, exclude_none=True)
    values = {"content": memory.content_hash, "metadata": compact_json(memory.metadata), "fields": compact_json(fields)}
    if memory.reason or memory.reason_metadata:
        values["reason"] = compact_json([memory.reason, memory.reason_metadata])
    return values if memory.scope is None else values | {"scope": memory.scope}


def commitments_to(memory: MemoryRecord) -> dict[str, str]:
    return commitments(memory.salt, **committed_values(memory))


def creation(memory: MemoryRecord, embedded: Embedded | None = None, **facts: Any) -> Change:
    """A memory that is `ready` from the start is searchable on return, by the vectors in `embedded` or by keyword."""
    memory, receipt = recorded("memory.write", memory, memory.provenance, facts)
    job = new_job(memory)
    writes = [memory.create(), job.put(), index_task(memory, job.id).put(), *receipt.writes(), *relinking(None, memory)]
    if memory.status == "ready":
        writes.append(recent_entry(memory, embedded).put())
    return Change(memory, receipt, writes)


def revision(
    action: str,
    before: Stored[MemoryRecord],
    values: dict[str, Any],
    actor: Provenance,
    now: datetime,
    embedded: Embedded | None = None,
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
    new, receipt = recorded(action, new, actor, facts)
    kept = Put(MemoryRecord.version_key(old.workspace_id, old.id, old.version), old.put().body)
    writes = [before.replace(new), kept, index_task(new).put(), recent_entry(new, embedded).put()]
    return Change(new, receipt, [*writes, *receipt.writes(), *relinking(old, new)])


def relinking(old: MemoryRecord | None, new: MemoryRecord | None) -> list[Write]:
    """Moves a memory's pointers, its timers and its count from one state to the next."""
    had, has = pointers_to(old), pointers_to(new)
    writes: list[Write] = [*retiming(old, new), *(Delete(key) for key in had if key not in has)]
    if new:
        writes += [Put(key, new.id, expect) for key, expect in has.items() if key not in had]
        writes += due_writes(old, new)
    was_in, is_in = (memory.namespace_id if memory and memory.lifecycle == "active" else None for memory in (old, new))
    if was_in != is_in:
        if old and was_in:
            writes += [count_in(old.workspace_id, was_in, -1), count_stored(old.workspace_id, -1)]
        if new and is_in:
            writes += [count_in(new.workspace_id, is_in, 1), count_stored(new.workspace_id, 1)]
    return writes


def handing_over(leaving: Sequence[Write], arriving: Sequence[Write]) -> list[Write]:
    """Two changes as one, where the second takes a pointer that the first gives up."""
    given_up = {write.key for write in leaving if isinstance(write, Delete)}
    taken: dict[Key, Write] = {
        write.key: Put(write.key, write.body, Expect.ANYTHING)
        for write in arriving
        if isinstance(write, Put) and write.key in given_up
    }
    return [*(write for write in (*leaving, *arriving) if write.key not in taken), *taken.values()]


def recorded(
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
