"""Bringing back a memory that was deleted softly, or has expired."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.control.guard import admit_edit, admit_text, check_not_paused
from counterfoil.control.plans import check_plan
from counterfoil.errors import Conflict
from counterfoil.memories.fields import Reason
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import no_such_memory, reachable_memory
from counterfoil.memories.texts import text_of
from counterfoil.memories.writing.editing import MemoryEdited, commit_edit, draft_of, replayed
from counterfoil.services import Services
from counterfoil.shapes import Body, Label
from counterfoil.storage.transactions import retrying


class RestoreIn(Body):
    reason: Reason | None = Field(default=None, description="Shown in the history.")
    scope: Label | None = Field(default=None, description="With it, another scope's id is a 404.")
    approval_id: Label | None = Field(default=None, description="From a 409 `approval_required`, once approved.")


def restore(services: Services, caller: Caller, memory_id: str, request: RestoreIn) -> MemoryEdited:
    def attempt() -> MemoryEdited:
        if first := replayed(services, caller, memory_id, request.scope):
            return first
        found = reachable_memory(services, caller, memory_id, request.scope)
        memory, namespace = found.record, caller.namespaces[found.record.namespace_id]
        values = _restored(services, caller, memory)
        check_not_paused(caller)
        if memory.lifecycle == "deleted" and values["lifecycle"] == "active":
            check_plan(services, caller, actions=0, memories=1)
        if request.reason:
            values["reason"] = admit_text(caller, namespace, "reason", request.reason).value
        text = text_of(services, memory)
        draft = draft_of(caller, memory, text)
        admission = admit_edit(services, caller, memory_id, draft, request.approval_id, "memory.restore")
        # The text comes back as it was stored.
        facts: dict[str, Any] = replace(admission.only(), redacted=()).facts
        return commit_edit(services, caller, "memory.restore", found, values, text, also=admission.writes, **facts)

    return retrying(attempt)


def _restored(services: Services, caller: Caller, memory: MemoryRecord) -> dict[str, Any]:
    now = services.now()
    if memory.lifecycle == "redacted":
        raise Conflict("not_restorable", "The memory was redacted, so its text is gone for good.")
    if memory.lifecycle != "deleted" and not memory.has_expired(now):
        raise Conflict("not_deleted", f"The memory is {memory.lifecycle}, so there is nothing to restore.")
    if memory.deleted_at and memory.deleted_at + timedelta(days=caller.workspace.retention_days) <= now:
        raise no_such_memory()
    earlier = "superseded" if memory.was_superseded or memory.superseded_by else "active"
    return {
        "lifecycle": earlier if memory.lifecycle == "deleted" else memory.lifecycle,
        "expires_at": None if memory.has_expired(now) else memory.expires_at,
    }
