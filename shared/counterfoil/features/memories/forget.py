"""Forget one memory: soft-delete it, erase it, or redact it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from counterfoil.domain.drafts import JsonObject, Reason, ScopeQuery, Text, check_size
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.receipts import commitments, new_salt
from counterfoil.domain.schemas import Label, RequestBody, ResponseBody, compact_json
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.write_policy import screen_fields, screen_text
from counterfoil.features.memories.changes import Change, plan_hard_delete, plan_redaction, plan_soft_delete
from counterfoil.storage.repository import Stored
from counterfoil.storage.unit_of_work import retried_on_conflict

MAX_NOTE_BYTES = 8192

Mode = Annotated[
    Literal["soft_delete", "hard_delete", "redact"],
    Field(description="`soft_delete` can be restored. `hard_delete` erases. `redact` erases and leaves a tombstone."),
]


class DeleteQuery(ScopeQuery):
    mode: Mode = "soft_delete"
    reason: Reason | None = None


class ForgetIn(RequestBody):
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


class MemoryDeleted(ResponseBody):
    id: str
    deleted: Literal[True] = True
    mode: Mode
    status: Literal["deleted", "redacted"]
    receipt_id: str
    reason_salt: str | None = Field(description="Opens an erasure's commitment to its reason. It is not stored.")


@retried_on_conflict
def forget(ctx: RequestContext, memory_id: str, request: ForgetIn) -> MemoryDeleted:
    """Delete a memory, which no pause, plan or write rule blocks. A soft-deleted memory can still be erased."""
    check_size("metadata", compact_json(request.metadata), MAX_NOTE_BYTES, "metadata_too_large")
    if saved := ctx.saved_response(MemoryDeleted):
        return saved
    memories = ctx.store.memories
    find = memories.get_present_for if request.mode == "soft_delete" else memories.get_for
    salt = new_salt() if request.reason and request.mode != "soft_delete" else None
    change = _plan_forget(ctx, find(ctx.principal, memory_id, request.scope), request, salt)
    response = MemoryDeleted(
        id=memory_id,
        mode=request.mode,
        status="redacted" if request.mode == "redact" else "deleted",
        receipt_id=change.memory.receipt_id,
        reason_salt=salt,
    )
    ctx.commit(change.writes, ctx.save_response(response))
    return response


def _plan_forget(ctx: RequestContext, memory: Stored[MemoryRecord], request: ForgetIn, salt: str | None) -> Change:
    actor, now, namespace = ctx.principal.provenance, ctx.now(), ctx.principal.namespaces[memory.record.namespace_id]
    # A reason may quote the text that is being erased, so the receipt only commits to it.
    details: dict[str, Any] = {"reason_commitment": commitments(salt, reason=request.reason)["reason"]} if salt else {}
    if request.mode == "hard_delete":
        return plan_hard_delete(ctx.store, memory, actor, now, by_request=True, **details)
    metadata = screen_fields(ctx.principal.workspace, namespace, {"metadata": request.metadata}).value["metadata"]
    if request.mode == "redact":
        content = screen_text(ctx.principal, namespace, "replacement_content", request.replacement_content).value
        return plan_redaction(ctx.store, memory, actor, now, content, metadata, **details)
    reason = screen_text(ctx.principal, namespace, "reason", request.reason).value if request.reason else None
    return plan_soft_delete(ctx.store, memory, actor, now, {"reason": reason, "reason_metadata": metadata or None})
