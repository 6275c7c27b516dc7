"""Forgetting one memory: softly, or for good."""

from typing import Annotated, Any, Literal

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.control.guard import admit_text
from counterfoil.control.sensitive import screen
from counterfoil.memories.fields import InScope, JsonObject, Reason, Text
from counterfoil.memories.limits import check_size
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.removal.deleting import soft_deletion
from counterfoil.memories.removal.erasing import hard_deletion, redaction
from counterfoil.memories.store import present_memory, reachable_memory
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import commitments, new_salt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label, compact_json
from counterfoil.storage.items import Write
from counterfoil.storage.records import Stored
from counterfoil.storage.transactions import retrying

MAX_NOTE_BYTES = 8192

Mode = Annotated[
    Literal["soft_delete", "hard_delete", "redact"],
    Field(description="`soft_delete` can be restored. `hard_delete` erases. `redact` erases and leaves a tombstone."),
]


class DeleteQuery(InScope):
    mode: Mode = "soft_delete"
    reason: Reason | None = None


class ForgetIn(Body):
    mode: Mode = "soft_delete"
    reason: Reason | None = Field(
        default=None, description="Shown in the history. An erasure keeps only a commitment to it, in the receipt."
    )
    replacement_content: Annotated[Text, Field(max_length=2000)] = Field(
        default="[redacted]", description="The tombstone's text. Only `redact` uses it."
    )
    metadata: JsonObject = Field(
        default={},
        description=f"Up to {MAX_NOTE_BYTES} bytes. Shown in the history beside the reason, or a tombstone's metadata.",
    )
    scope: Label | None = Field(default=None, description="With it, another scope's id is a 404.")


class MemoryDeleted(Answer):
    id: str
    deleted: Literal[True] = True
    mode: Mode
    status: Literal["deleted", "redacted"]
    receipt_id: str
    reason_salt: str | None = Field(description="Opens an erasure's commitment to its reason. It is not stored.")


def forget(services: Services, caller: Caller, memory_id: str, request: ForgetIn) -> MemoryDeleted:
    """No pause, plan or write rule blocks it. A memory that was deleted softly can still be erased."""
    check_size("metadata", compact_json(request.metadata), MAX_NOTE_BYTES, "metadata_too_large")

    def attempt() -> MemoryDeleted:
        if first := caller.first_answer(MemoryDeleted):
            return first
        find = present_memory if request.mode == "soft_delete" else reachable_memory
        salt = new_salt() if request.reason and request.mode != "soft_delete" else None
        receipt_id, writes = _forgetting(
            services, caller, find(services, caller, memory_id, request.scope), request, salt
        )
        answer = MemoryDeleted(
            id=memory_id,
            mode=request.mode,
            status="redacted" if request.mode == "redact" else "deleted",
            receipt_id=receipt_id,
            reason_salt=salt,
        )
        commit_recorded(services, [*writes, *caller.keeping(answer)])
        return answer

    return retrying(attempt)


def _forgetting(
    services: Services, caller: Caller, memory: Stored[MemoryRecord], request: ForgetIn, salt: str | None
) -> tuple[str, list[Write]]:
    actor, now, namespace = caller.provenance, services.now(), caller.namespaces[memory.record.namespace_id]
    # A reason may well quote the text that is being erased.
    facts: dict[str, Any] = {"reason_commitment": commitments(salt, reason=request.reason)["reason"]} if salt else {}
    if request.mode == "hard_delete":
        removal = hard_deletion(memory, actor, now, by_request=True, **facts)
        return removal.receipt.id, removal.writes
    metadata = screen(caller.workspace, namespace, {"metadata": request.metadata}).value["metadata"]
    if request.mode == "redact":
        content = admit_text(caller, namespace, "replacement_content", request.replacement_content).value
        change = redaction(memory, actor, now, content, metadata, **facts)
    else:
        reason = admit_text(caller, namespace, "reason", request.reason).value if request.reason else None
        change = soft_deletion(memory, actor, now, {"reason": reason, "reason_metadata": metadata or None})
    return change.receipt.id, change.writes
