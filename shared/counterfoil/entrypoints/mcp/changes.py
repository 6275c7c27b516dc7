"""The tools that change and forget memories. A model may have seen only a passage, or been talked into erasing."""

from collections import Counter
from functools import partial

from pydantic import AliasChoices, Field

from counterfoil.domain.drafts import MAX_CONTENT_BYTES
from counterfoil.domain.errors import Invalid
from counterfoil.domain.memories import EXCERPT_CHARACTERS, Lifecycle, MemoryRecord
from counterfoil.domain.schemas import Label, invalid_field
from counterfoil.entrypoints.http.request import validate
from counterfoil.entrypoints.mcp.memories import ByIdArguments
from counterfoil.entrypoints.mcp.tools import Connection, ToolResult
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.approvals import ApprovalRequest, require_approval
from counterfoil.features.governance.write_policy import NotStored
from counterfoil.features.memories.forget import ForgetIn
from counterfoil.features.memories.forget import forget as forget_memory
from counterfoil.features.memories.update import SavedEdit, UpdateIn, update_memory
from counterfoil.ports.table import Write

_MAX_LOST_CHARACTERS = 100
_EDGE_CHARACTERS = 16


class UpdateArguments(UpdateIn, ByIdArguments):
    discard_old_text: bool = False


class UpdateResult(ToolResult):
    id: str
    version: int
    lifecycle: Lifecycle
    conflicts: list[str] = Field(description="Other memories that now have the same text.")
    receipt_id: str


def update(connection: Connection, arguments: UpdateArguments) -> UpdateResult:
    """Replace a short memory's text, or change any memory's other fields. Only what you send changes, and the earlier
    version stays in its history. Prefer this to saving a second memory that contradicts the first."""
    ctx = connection.ctx
    if (
        arguments.content
        and not arguments.discard_old_text
        and (current := _current(ctx, arguments, arguments.version))
    ):
        _, text = current
        if _cuts(text, arguments.content):
            message = (
                f"The memory has {len(text)} characters, and this `content` leaves some of them out. Nothing was"
                " changed. To change a part, call edit. To replace it all, read it with get_memory, then send"
                " `discard_old_text: true`."
            )
            raise Invalid("would_cut_memory", message, field="content")
    # Here `scope` says where the memory is. It is also where an update would move it, so nothing moves.
    return UpdateResult.model_validate(vars(update_memory(ctx, arguments.memory_id, arguments.scope, arguments)))


class EditArguments(ByIdArguments):
    old_text: str = Field(min_length=1, validation_alias=AliasChoices("old_text", "old_string", "old_str"))
    new_text: str = Field(validation_alias=AliasChoices("new_text", "new_string", "new_str"))
    replace_all: bool = False
    version: int | None = Field(default=None, ge=1)
    approval_id: Label | None = None


def edit(connection: Connection, arguments: EditArguments) -> UpdateResult:
    """Change one part of a memory, by replacing exact text. The rest stays as it is, and the earlier version stays in
    its history. Use this to correct a long memory."""
    ctx, change = connection.ctx, {"version": arguments.version, "approval_id": arguments.approval_id}
    if current := _current(ctx, arguments, arguments.version):
        memory, text = current
        change |= {"content": _replaced(text, arguments), "version": memory.version}
    edited = update_memory(ctx, arguments.memory_id, arguments.scope, validate(UpdateIn, change, "arguments"))
    return UpdateResult.model_validate(vars(edited))


class ForgetArguments(ForgetIn, ByIdArguments):
    approval_id: Label | None = None


class ForgetResult(ToolResult):
    id: str
    deleted: bool
    mode: str
    receipt_id: str
    not_stored: NotStored | None


def forget(connection: Connection, arguments: ForgetArguments) -> ForgetResult:
    """Remove a memory that is wrong or no longer wanted, for every agent. A person can restore it for a while, unless
    you choose a mode that erases."""
    ctx = connection.ctx
    ctx.rate_limiter.charge(writes=1)
    forgotten = forget_memory(ctx, arguments.memory_id, arguments, partial(_approve_erasure, ctx, arguments))
    return ForgetResult.model_validate(vars(forgotten))


def _current(ctx: RequestContext, arguments: ByIdArguments, version: int | None) -> tuple[MemoryRecord, str] | None:
    """Read the memory and its text. None for a repeated call or a stale version, which the update itself answers."""
    if ctx.saved_response(SavedEdit):
        return None
    memory = ctx.store.memories.get_present_for(ctx.principal, arguments.memory_id, arguments.scope).record
    return (memory, ctx.store.memories.text(memory)) if version in (None, memory.version) else None


def _replaced(text: str, edit: EditArguments) -> str:
    first, last = text.find(edit.old_text), text.rfind(edit.old_text)
    if first < 0:
        raise invalid_field("old_text", "is not in the memory. Copy it exactly from get_memory", "text_not_found")
    if first != last and not edit.replace_all:
        cause = "occurs more than once. Include more of the words around it, or send `replace_all: true`"
        raise invalid_field("old_text", cause, "text_not_unique")
    length = len(text) + text.count(edit.old_text) * (len(edit.new_text) - len(edit.old_text))
    if length > MAX_CONTENT_BYTES:
        raise invalid_field("new_text", f"would take the memory over {MAX_CONTENT_BYTES} bytes")
    return text.replace(edit.old_text, edit.new_text)


def _cuts(old: str, new: str) -> bool:
    """Tell whether `new` looks like a rewrite of only the part of `old` that a search or a list showed."""
    old, new = old.strip(), new.strip()
    if len(old) <= EXCERPT_CHARACTERS:
        return False
    keeps_ends = new.startswith(old[:_EDGE_CHARACTERS]) and new.endswith(old[-_EDGE_CHARACTERS:])
    if len(new) < len(old) and not keeps_ends:
        return True
    return (_trigrams(old) - _trigrams(new)).total() > _MAX_LOST_CHARACTERS


def _trigrams(text: str) -> Counter[str]:
    return Counter(text[start : start + 3] for start in range(len(text)))


def _approve_erasure(ctx: RequestContext, arguments: ForgetArguments, memory: MemoryRecord) -> list[Write]:
    """Return the writes that use up the approval, if the call needs one."""
    key = ctx.principal.key
    if arguments.mode == "soft_delete" or (key and "memory.erase" in key.scopes):
        return []
    request = ApprovalRequest(
        f"memory.{arguments.mode}",
        "Erase a memory, for good",
        {"memory_ids": [memory.id], "mode": arguments.mode},
        scopes=[(memory.namespace_id, memory.scope)],
        memory_ids=[memory.id],
    )
    return require_approval(ctx, request, arguments.approval_id).writes
