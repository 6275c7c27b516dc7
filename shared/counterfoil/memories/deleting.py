"""Soft deletion: the memory is gone at once from every read, and its text is kept so that it can be restored."""

from datetime import datetime
from typing import Any, Literal

from counterfoil.access.callers import Caller, Provenance
from counterfoil.events import announce_memory
from counterfoil.memories.changes import Change, revision
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import present_memory
from counterfoil.receipts.recording import commit_recorded
from counterfoil.services import Services
from counterfoil.shapes import Answer
from counterfoil.storage.records import Stored
from counterfoil.storage.transactions import retrying


class MemoryDeleted(Answer):
    id: str
    deleted: Literal[True] = True
    receipt_id: str


def soft_deletion(memory: Stored[MemoryRecord], actor: Provenance, now: datetime, **facts: Any) -> Change:
    change = revision("memory.delete", memory, {"lifecycle": "deleted"}, actor, now, mode="soft_delete", **facts)
    change.writes.append(announce_memory("memory.deleted", change.memory, now))
    return change


def delete_memory(services: Services, caller: Caller, memory_id: str, scope: str | None) -> MemoryDeleted:
    def attempt() -> MemoryDeleted:
        if caller.once and (first := caller.once.answer(MemoryDeleted)):
            return first
        change = soft_deletion(present_memory(services, caller, memory_id, scope), caller.provenance, services.now())
        answer = MemoryDeleted(id=memory_id, receipt_id=change.receipt.id)
        commit_recorded(services, [*change.writes, *([caller.once.record(answer)] if caller.once else [])])
        return answer

    return retrying(attempt)
