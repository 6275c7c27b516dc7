"""Changing a memory in place. Each change is a new version, and the earlier ones stay in its history."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import AliasChoices, Field, model_validator

from counterfoil.access.callers import Caller
from counterfoil.control.guard import Admission, admit_edit, admit_text
from counterfoil.errors import Conflict
from counterfoil.memories import pointers
from counterfoil.memories.embeddings import judge_embedding
from counterfoil.memories.fields import EmbeddingIn, JsonObject, Reason, Share, Source, Text, type_for
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import load_memories, present_memory
from counterfoil.memories.texts import hash_of, leading_name, place_text, text_of
from counterfoil.memories.writing.editing import MemoryEdited, Notes, Outcome, commit_edit, draft_of, replayed
from counterfoil.services import Services
from counterfoil.shapes import Instant, Label, compact_json, invalid_field
from counterfoil.storage.items import ConditionFailed
from counterfoil.storage.records import Stored
from counterfoil.storage.transactions import retrying

Clearable = Literal["source", "path", "logic_path", "team_id", "semantic_key", "expires_at"]

_MAX_CONFLICTS = 20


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
    importance: Share | None = None
    confidence: Share | None = None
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


_TAKEN_AS_GIVEN = (
    *("source", "scope", "path", "logic_path", "bucket", "team_id", "semantic_key"),
    *("importance", "confidence", "occurred_at", "expires_at"),
)


def update_memory(
    services: Services, caller: Caller, memory_id: str, scope: str | None, request: UpdateIn
) -> MemoryEdited:
    """Without a `version`, an update that meets another is applied on top of it, so neither is lost."""

    def attempt() -> MemoryEdited:
        if first := replayed(services, caller, memory_id, request.scope or scope):
            return first
        found = present_memory(services, caller, memory_id, scope)
        if request.version not in (None, found.record.version):
            current = found.record.version
            message = f"The memory is at version {current}, not {request.version}. Read it again, then update it."
            raise Conflict("version_conflict", message, current_version=current)
        return _update(services, caller, found, request)

    return retrying(attempt)


def _update(services: Services, caller: Caller, found: Stored[MemoryRecord], request: UpdateIn) -> MemoryEdited:
    old = found.record
    values = _given_values(old, request) | _lifecycle_values(services, old, request)
    text = text_of(services, old) if request.content is None else request.content
    draft = draft_of(caller, old.changed(**values), text)
    if values == {"lifecycle": "deleted"} and request.content is None and request.embedding is None:
        # This is a delete, which no pause, plan or rule may block.
        caller.rates.charge(writes=1)
        admission = Admission([draft])
    else:
        admission = admit_edit(services, caller, old.id, draft, request.approval_id)
    admitted = admission.only()
    clean = admitted.fields
    screened = {"metadata": clean.metadata, "claimed_provenance": clean.provenance, "source": clean.source}
    values |= {name: value for name, value in screened.items() if name in values}
    text = text if request.content is None else clean.content
    values = {name: value for name, value in values.items() if not _same(value, getattr(old, name))}
    embedding, use = judge_embedding(services.embedder, request, text) if request.embedding else (None, None)
    if embedding:
        values["embedding"] = embedding
    text_changes = hash_of(text) != old.content_hash
    after = old.changed(**values, content_hash=hash_of(text))
    notes = Notes(conflicts=_duplicates(services, after) if request.detect_conflicts else [], embedding=use)
    if not values and not text_changes:
        outcome = Outcome(version=old.version, **vars(notes))
        if writes := [*admission.writes, *caller.keeping(outcome)]:
            services.table.transact(writes)
        return outcome.answer(old, text)

    if request.supersession_reason:
        values["reason"] = admit_text(caller, draft.namespace, "supersession_reason", request.supersession_reason).value
    if text_changes:
        values |= place_text(services, old.workspace_id, old.id, text) | _speaker_values(old, text)
    facts = admitted.facts | ({"mode": "soft_delete"} if after.lifecycle == "deleted" else {})
    action = "memory.delete" if after.lifecycle == "deleted" else "memory.update"
    try:
        return commit_edit(services, caller, action, found, values, text, also=admission.writes, notes=notes, **facts)
    except ConditionFailed:
        if blob := values.get("content_blob"):
            services.blobs.delete(blob)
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
        values["memory_type"] = type_for(request.memory_type, expires=bool(after.expires_at), dated=dated)
    return values


def _merged(held: Mapping[str, Any] | None, given: Mapping[str, Any], merge: bool) -> dict[str, Any]:
    return {**(held if merge and held else {}), **given}


def _lifecycle_values(services: Services, old: MemoryRecord, request: UpdateIn) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if request.superseded_by:
        found = load_memories(services.table, old.workspace_id, [request.superseded_by]).get(request.superseded_by)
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
    twins = pointers.twins(memory.workspace_id, memory.namespace_id, memory.scope, memory.path, memory.content_hash)
    others = [each.body for each in services.table.query(twins, limit=_MAX_CONFLICTS + 1) if each.body != memory.id]
    found = load_memories(services.table, memory.workspace_id, others[:_MAX_CONFLICTS])
    return [memory_id for memory_id, each in found.items() if each.record.is_live(services.now())]
