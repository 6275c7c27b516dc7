"""Update or restore a memory. Each change is a new version, and earlier ones stay in its history."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any, Literal, Self

from pydantic import AliasChoices, Field, model_validator

from counterfoil.domain.drafts import (
    Draft,
    EmbeddingIn,
    Fraction,
    JsonObject,
    MemoryFields,
    MemoryIn,
    Reason,
    Source,
    Text,
    resolve_memory_type,
)
from counterfoil.domain.errors import Conflict
from counterfoil.domain.memories import MemoryRecord, content_hash_of, leading_name
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import Instant, Label, RequestBody, ResponseBody, compact_json, invalid_field
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.governance.write_policy import PolicyDecision, check_edit, check_not_paused, screen_text
from counterfoil.features.memories.add import holder_of
from counterfoil.features.memories.changes import Change, merge_changes, revise_change
from counterfoil.features.memories.embeddings import EmbeddingUse, check_own_embedding, embed_inline
from counterfoil.features.memories.schemas import Memory, Row
from counterfoil.features.quotas.plans import check_plan
from counterfoil.ports.table import ConditionFailed, Write
from counterfoil.storage import memories
from counterfoil.storage.memories import (
    no_such_memory,
    origin_key,
    pointers_to,
    semantic_key,
)
from counterfoil.storage.outbox import memory_event_task
from counterfoil.storage.repository import Stored
from counterfoil.storage.unit_of_work import retry_on_conflict

_SHARED_FIELDS = (MemoryFields.model_fields.keys() & Memory.model_fields.keys()) - {"provenance", "status", "version"}
Clearable = Literal["source", "path", "logic_path", "team_id", "semantic_key", "expires_at"]
_MAX_CONFLICTS = 20
_TAKEN_AS_GIVEN = (
    *("source", "scope", "path", "logic_path", "bucket", "team_id", "semantic_key"),
    *("importance", "confidence", "occurred_at", "expires_at"),
)


class Notes(ResponseBody):
    superseded: list[str] = Field(default=[], description="The memory that held its `semantic_key` until now, if any.")
    conflicts: list[str] = Field(default=[], description="Live memories with the same text, namespace, scope and path.")
    embedding: EmbeddingUse | None = Field(default=None, description="What became of the `embedding` that was sent.")


class MemoryEdited(Notes, Row):
    pass


class Outcome(Notes):
    """What an idempotency record keeps of the answer. It holds no text, so an erasure need not look for it."""

    version: int

    def answer(self, memory: MemoryRecord, text: str) -> MemoryEdited:
        return MemoryEdited.of(memory, text, **vars(self))


def replayed(ctx: RequestContext, memory_id: str, scope: str | None) -> MemoryEdited | None:
    outcome = ctx.saved_response(Outcome)
    if outcome is None:
        return None
    memory = ctx.store.memories.get_for(ctx.principal, memory_id, scope).record
    answered = ctx.store.memories.get_version(memory, outcome.version)
    if answered is None or outcome.version <= memory.erased_through:
        raise no_such_memory()
    return outcome.answer(answered, ctx.store.memories.text(answered))


def draft_of(principal: Principal, memory: MemoryRecord, text: str) -> Draft:
    """The whole memory, as the guard takes it."""
    values = {name: getattr(memory, name) for name in _SHARED_FIELDS}
    fields = MemoryIn.model_construct(**values, content=text, provenance=memory.claimed_provenance)
    return Draft(fields, principal.namespaces[memory.namespace_id], memory.speaker)


def commit_edit(
    ctx: RequestContext,
    action: str,
    before: Stored[MemoryRecord],
    values: dict[str, Any],
    text: str,
    *,
    also: Sequence[Write] = (),
    notes: Notes | None = None,
    **facts: Any,
) -> MemoryEdited:
    """Commits the next version, which can be found on return."""
    after = before.record.changed(**values)
    place, claimed = (after.workspace_id, after.namespace_id, after.scope), pointers_to(after)
    claimed_anew = claimed.keys() - pointers_to(before.record).keys()
    origin = origin_key(*place, after.origin) if after.origin else None
    if origin in claimed_anew and origin and ctx.services.table.get(origin):
        # Its message has been sent again meanwhile, and that copy keeps the origin.
        values = values | {"origin": None}
    key = semantic_key(*place, after.semantic_key) if after.semantic_key else None
    holder = holder_of(ctx, key) if key and key in claimed_anew else None
    if holder and holder.record.id == after.id:
        holder = None  # `before` is stale, so the commit will fail and be tried again
    if holder:
        values = values | {"supersedes": holder.record.id}

    embedded, now = embed_inline(ctx.services, text), ctx.now()
    change = revise_change(
        action, before, values | {"status": "ready"}, ctx.principal.provenance, now, embedded, **facts
    )
    event = memory_event_task(
        "memory.deleted" if after.lifecycle == "deleted" else "memory.updated", change.memory, now
    )
    writes = [*change.writes, event, *also]
    if holder:
        writes = merge_changes(_supersession(ctx.principal, holder, change).writes, writes)
    superseded = [holder.record.id] if holder else []
    outcome = Outcome(**vars(notes or Notes()) | {"superseded": superseded, "version": change.memory.version})
    ctx.commit([*writes, *ctx.save_response(outcome)])
    return outcome.answer(change.memory, text)


def _supersession(principal: Principal, holder: Stored[MemoryRecord], by: Change) -> Change:
    values = {"lifecycle": "superseded", "superseded_by": by.memory.id, "reason": by.memory.reason}
    return revise_change("memory.supersede", holder, values, principal.provenance, by.memory.updated_at)


class UpdateIn(EmbeddingIn):
    """A field that is left out, or null, stays as it is."""

    content: Text | None = None
    metadata: JsonObject | None = None
    merge_metadata: bool = Field(
        default=True, description="Sets the keys given and keeps the rest. False replaces all."
    )
    provenance: JsonObject | None = Field(default=None, description="Changes `claimed_provenance`, never the real one.")
    merge_provenance: bool = True
    source: Source | None = None
    scope: Label | None = Field(default=None, description="Moves it to this scope. The query's `scope` is where it is.")
    path: Label | None = None
    logic_path: Label | None = None
    bucket: Label | None = None
    team_id: Label | None = None
    memory_type: Label | None = None
    semantic_key: Label | None = Field(default=None, description="Supersedes the live memory that has this key.")
    importance: Fraction | None = None
    confidence: Fraction | None = None
    occurred_at: Instant | None = None
    expires_at: Instant | None = None
    clear: list[Clearable] = Field(default=[], max_length=20, description="Fields to empty.")
    status: Literal["active", "superseded", "deleted"] | None = Field(default=None, description="Sets `lifecycle`.")
    superseded_by: Label | None = Field(default=None, description="A memory's id. It makes this one superseded.")
    supersession_reason: Reason | None = Field(default=None, description="Shown in the history.")
    detect_conflicts: bool = Field(default=True, description="Looks for live duplicates, and lists them in the answer.")
    version: int | None = Field(
        default=None,
        ge=1,
        validation_alias=AliasChoices("version", "expected_version"),
        description="The version that you read. If there is a later one, the answer is 409 `version_conflict`.",
    )
    approval_id: Label | None = Field(default=None, description="From a 409 `approval_required`, once approved.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if both := [name for name in self.clear if getattr(self, name) is not None]:
            raise ValueError(f"`{both[0]}` is both set and in `clear`")
        if self.superseded_by and self.status == "active":
            raise ValueError("an active memory has no `superseded_by`")
        return self


def update_memory(ctx: RequestContext, memory_id: str, scope: str | None, request: UpdateIn) -> MemoryEdited:
    """Without a `version`, an update that meets another is applied on top of it, so neither is lost."""

    def attempt() -> MemoryEdited:
        if first := replayed(ctx, memory_id, request.scope or scope):
            return first
        found = ctx.store.memories.get_present_for(ctx.principal, memory_id, scope)
        if request.version not in (None, found.record.version):
            current = found.record.version
            message = f"The memory is at version {current}, not {request.version}. Read it again, then update it."
            raise Conflict("version_conflict", message, current_version=current)
        return _update(ctx, found, request)

    return retry_on_conflict(attempt)


def _update(ctx: RequestContext, found: Stored[MemoryRecord], request: UpdateIn) -> MemoryEdited:
    old = found.record
    values = _given_values(old, request) | _lifecycle_values(ctx.services, old, request)
    text = ctx.store.memories.text(old) if request.content is None else request.content
    draft = draft_of(ctx.principal, old.changed(**values), text)
    if values == {"lifecycle": "deleted"} and request.content is None and request.embedding is None:
        # This is a delete, which no pause, plan or rule may block.
        ctx.rate_limiter.charge(writes=1)
        admission = PolicyDecision([draft])
    else:
        admission = check_edit(ctx, old.id, draft, request.approval_id)
    admitted = admission.only()
    clean = admitted.fields
    screened = {"metadata": clean.metadata, "claimed_provenance": clean.provenance, "source": clean.source}
    values |= {name: value for name, value in screened.items() if name in values}
    text = text if request.content is None else clean.content
    values = {name: value for name, value in values.items() if not _same(value, getattr(old, name))}
    embedding, use = check_own_embedding(ctx.services.embedder, request, text) if request.embedding else (None, None)
    if embedding:
        values["embedding"] = embedding
    text_changes = content_hash_of(text) != old.content_hash
    after = old.changed(**values, content_hash=content_hash_of(text))
    notes = Notes(conflicts=_duplicates(ctx.services, after) if request.detect_conflicts else [], embedding=use)
    if not values and not text_changes:
        outcome = Outcome(version=old.version, **vars(notes))
        if writes := [*admission.writes, *ctx.save_response(outcome)]:
            ctx.services.table.transact(writes)
        return outcome.answer(old, text)

    if request.supersession_reason:
        values["reason"] = screen_text(
            ctx.principal, draft.namespace, "supersession_reason", request.supersession_reason
        ).value
    if text_changes:
        values |= ctx.store.memories.store_text(old.workspace_id, old.id, text) | _speaker_values(old, text)
    facts = admitted.facts | ({"mode": "soft_delete"} if after.lifecycle == "deleted" else {})
    action = "memory.delete" if after.lifecycle == "deleted" else "memory.update"
    try:
        return commit_edit(ctx, action, found, values, text, also=admission.writes, notes=notes, **facts)
    except ConditionFailed:
        if blob := values.get("content_blob"):
            ctx.services.blobs.delete(blob)
        raise


def _given_values(old: MemoryRecord, request: UpdateIn) -> dict[str, Any]:
    values = {name: value for name in _TAKEN_AS_GIVEN if (value := getattr(request, name)) is not None}
    if request.metadata is not None:
        values["metadata"] = _merged(old.metadata, request.metadata, request.merge_metadata)
    if request.provenance is not None:
        values["claimed_provenance"] = _merged(old.claimed_provenance, request.provenance, request.merge_provenance)
    values |= dict.fromkeys(request.clear)
    if request.memory_type:
        after = old.changed(**values)
        dated = after.occurred_at != after.created_at
        values["memory_type"] = resolve_memory_type(request.memory_type, expires=bool(after.expires_at), dated=dated)
    return values


def _merged(held: Mapping[str, Any] | None, given: Mapping[str, Any], merge: bool) -> dict[str, Any]:
    return {**(held if merge and held else {}), **given}


def _lifecycle_values(services: Services, old: MemoryRecord, request: UpdateIn) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if request.superseded_by:
        found = services.store.memories.get_many(old.workspace_id, [request.superseded_by]).get(request.superseded_by)
        place = (old.namespace_id, request.scope or old.scope)
        if not found or found.record.id == old.id or (found.record.namespace_id, found.record.scope) != place:
            raise invalid_field("superseded_by", "must be the id of another memory in the same namespace and scope")
        values = {"lifecycle": "superseded", "superseded_by": request.superseded_by}
    if request.status == "active":
        return {"lifecycle": "active", "superseded_by": None}
    return values | ({"lifecycle": request.status} if request.status else {})


def _same(given: Any, held: Any) -> bool:
    # To Python, `True` equals `1`.
    return compact_json(given) == compact_json(held) if isinstance(given, dict) else bool(given == held)


def _speaker_values(old: MemoryRecord, text: str) -> dict[str, Any]:
    """A speaker that was read from the text follows the text. One that was named with the message stays."""
    was_read = old.speaker == leading_name(old.excerpt or old.content or "")
    return {"speaker": leading_name(text)} if was_read else {}


def _duplicates(services: Services, memory: MemoryRecord) -> list[str]:
    twins = memories.twins(memory.workspace_id, memory.namespace_id, memory.scope, memory.path, memory.content_hash)
    others = [each.body for each in services.table.query(twins, limit=_MAX_CONFLICTS + 1) if each.body != memory.id]
    found = services.store.memories.get_many(memory.workspace_id, others[:_MAX_CONFLICTS])
    return [memory_id for memory_id, each in found.items() if each.record.is_live(services.now())]


class RestoreIn(RequestBody):
    reason: Reason | None = Field(default=None, description="Shown in the history.")
    scope: Label | None = Field(default=None, description="With it, another scope's id is a 404.")
    approval_id: Label | None = Field(default=None, description="From a 409 `approval_required`, once approved.")


def restore(ctx: RequestContext, memory_id: str, request: RestoreIn) -> MemoryEdited:
    def attempt() -> MemoryEdited:
        if first := replayed(ctx, memory_id, request.scope):
            return first
        found = ctx.store.memories.get_for(ctx.principal, memory_id, request.scope)
        memory, namespace = found.record, ctx.principal.namespaces[found.record.namespace_id]
        values = _restored(ctx, memory)
        check_not_paused(ctx.principal)
        if memory.lifecycle == "deleted" and values["lifecycle"] == "active":
            check_plan(ctx, actions=0, memories=1)
        if request.reason:
            values["reason"] = screen_text(ctx.principal, namespace, "reason", request.reason).value
        text = ctx.store.memories.text(memory)
        draft = draft_of(ctx.principal, memory, text)
        admission = check_edit(ctx, memory_id, draft, request.approval_id, "memory.restore")
        # The text comes back as it was stored.
        facts: dict[str, Any] = replace(admission.only(), redacted=()).facts
        return commit_edit(ctx, "memory.restore", found, values, text, also=admission.writes, **facts)

    return retry_on_conflict(attempt)


def _restored(ctx: RequestContext, memory: MemoryRecord) -> dict[str, Any]:
    now = ctx.now()
    if memory.lifecycle == "redacted":
        raise Conflict("not_restorable", "The memory was redacted, so its text is gone for good.")
    if memory.lifecycle != "deleted" and not memory.has_expired(now):
        raise Conflict("not_deleted", f"The memory is {memory.lifecycle}, so there is nothing to restore.")
    if memory.deleted_at and memory.deleted_at + timedelta(days=ctx.principal.workspace.retention_days) <= now:
        raise no_such_memory()
    earlier = "superseded" if memory.was_superseded or memory.superseded_by else "active"
    return {
        "lifecycle": earlier if memory.lifecycle == "deleted" else memory.lifecycle,
        "expires_at": None if memory.has_expired(now) else memory.expires_at,
    }
