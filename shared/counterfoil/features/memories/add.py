"""Add one memory: check the write policy, look for a duplicate, plan the writes, and commit them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from counterfoil.domain.drafts import Draft, MemoryFields, MemoryIn, resolve_memory_type
from counterfoil.domain.errors import Conflict
from counterfoil.domain.ids import ordered_id, random_id
from counterfoil.domain.memories import MemoryRecord, content_hash_of
from counterfoil.domain.receipts import new_salt
from counterfoil.domain.speakers import leading_name
from counterfoil.features.context import RequestContext, Services, commit_with_receipt
from counterfoil.features.governance.write_policy import check_write
from counterfoil.features.memories.changes import plan_create, plan_supersession
from counterfoil.features.memories.embeddings import check_own_embedding, embed_inline
from counterfoil.features.memories.schemas import MemoryAccepted
from counterfoil.ports.table import ConditionFailed, Write
from counterfoil.storage.ingest import index_task
from counterfoil.storage.repository import Stored
from counterfoil.storage.unit_of_work import Writes, retry_on_conflict

_MAX_DUPLICATE_CANDIDATES = 5
# A longer text is counted against the rate limit before it is redacted, so that a flood of them is cheap to refuse.
_COSTLY_TO_SCREEN = 16_384
_STORED_AS_GIVEN = (MemoryFields.model_fields.keys() & MemoryRecord.model_fields.keys()) - {
    "provenance",
    "occurred_at",
    "memory_type",
}


class IdTaken(Conflict):
    def __init__(self) -> None:
        message = "Another memory has had this `memory_id`. Change that one with PATCH, or choose another id."
        super().__init__("memory_id_taken", message, field="memory_id")


@dataclass(frozen=True)
class AddPlan:
    """The response to an add, and the writes that make it true."""

    response: MemoryAccepted
    writes: Sequence[Write] = ()
    blob: str | None = None
    """A large text's blob. It is written already, and must be deleted if the plan is abandoned."""


def add_memory(ctx: RequestContext, fields: MemoryIn, *, searchable: bool = False) -> MemoryAccepted:
    """Store a memory with its ingest job and its receipt in one transaction, unless it is a duplicate.

    With `searchable`, a search finds it on return. Otherwise it does once the job is done.
    """

    def attempt() -> MemoryAccepted:
        if saved := ctx.saved_response(MemoryAccepted):
            return saved
        if len(fields.content) > _COSTLY_TO_SCREEN:
            ctx.rate_limiter.charge(writes=1)
        draft = Draft(fields, ctx.principal.namespace(fields.namespace))
        decision = check_write(ctx, [draft], fields.approval_id, count_later=True)
        plan = plan_add(ctx, decision.single_draft(), random_id(), searchable=searchable)
        commit_plans(ctx.services, [plan], plan.writes, decision.writes, ctx.save_response(plan.response))
        return plan.response

    return retry_on_conflict(attempt)


def plan_add(ctx: RequestContext, draft: Draft, memory_id: str, *, searchable: bool = False) -> AddPlan:
    """Decide what adding a draft must write, without committing it. The draft's own id wins over `memory_id`."""
    fields, store, now = draft.fields, ctx.store, ctx.now()
    same_text_ids, same_origin = _find_candidates(ctx, draft)
    original = _find_duplicate(ctx, draft, same_text_ids, same_origin, now)
    embedding, embedding_use = check_own_embedding(ctx.services, fields, fields.content)
    if original:
        response = existing_response(ctx, original.record, draft, duplicate=True)
        response.embedding = embedding_use and embedding_use.model_copy(update={"used": False, "reason": "duplicate"})
        return AddPlan(response, _make_searchable(ctx, original, fields.content) if searchable else ())

    memory = _new_record(ctx, draft, fields.memory_id or memory_id, now)
    same_key = _find_semantic_key_holder(ctx, draft)
    memory = memory.changed(
        status="ready" if searchable else "pending",
        embedding=embedding,
        first_of_twins=not same_text_ids,
        supersedes=same_key.record.id if same_key else None,
    )
    vectors = embed_inline(ctx.services, fields.content) if searchable and not embedding else None
    change = plan_create(store, memory, vectors, **draft.receipt_details)
    writes = change.writes
    # A memory with the same origin gets this far only if it has expired.
    for displaced in {other.record.id: other for other in (same_origin, same_key) if other}.values():
        supersession = plan_supersession(store, displaced, memory.id, ctx.principal.provenance, now)
        writes = store.memories.hand_over(supersession.writes, writes)
    response = MemoryAccepted.of(change.memory, "queued", draft.redacted, duplicate=False)
    response.embedding = embedding_use
    return AddPlan(response, writes, memory.content_blob)


def commit_plans(services: Services, plans: Sequence[AddPlan], *writes: Writes) -> None:
    """Commit the writes of these plans, if they have any, and abandon the plans on a conflict."""
    if not any(writes):
        return
    try:
        commit_with_receipt(services, *writes)
    except ConditionFailed:
        # Only now is it certain that nothing was written. After an outage the memory may exist and need its blob.
        abandon_plans(services, plans)
        raise


def abandon_plans(services: Services, plans: Iterable[AddPlan]) -> None:
    """Delete the blobs of plans that will not be committed."""
    for plan in plans:
        if plan.blob:
            services.store.memories.delete_text(plan.blob)


def existing_response(ctx: RequestContext, memory: MemoryRecord, draft: Draft, *, duplicate: bool) -> MemoryAccepted:
    """Build the response for a draft that is stored already, with the stage that its job has reached."""
    job = ctx.store.jobs.get(memory.workspace_id, memory.job_id)
    return MemoryAccepted.of(memory, job.record.stage if job else "done", draft.redacted, duplicate=duplicate)


def _find_candidates(ctx: RequestContext, draft: Draft) -> tuple[list[str], Stored[MemoryRecord] | None]:
    """Read the ids of the memories with the draft's text and path, and the memory with its origin."""
    fields, memories = draft.fields, ctx.store.memories
    location, content_hash = (ctx.workspace_id, draft.namespace.id, fields.scope), content_hash_of(fields.content)
    same_text_ids = ctx.rate_limiter.enforce_during(
        lambda: memories.ids_with_text(*location, fields.path, content_hash, _MAX_DUPLICATE_CANDIDATES)
    )
    same_origin = memories.by_origin(*location, draft.origin) if draft.origin and draft.is_active else None
    return same_text_ids, same_origin


def _find_duplicate(
    ctx: RequestContext,
    draft: Draft,
    same_text_ids: list[str],
    same_origin: Stored[MemoryRecord] | None,
    now: datetime,
) -> Stored[MemoryRecord] | None:
    """Return the memory that the draft duplicates, if any. In its namespace and scope, that is the first of:

    1. the memory with its origin, if that is live, or is a chat message in any state;
    2. for a draft with its own id, the live memory with that id, text and path;
    3. for any other draft with `dedupe`, a live memory with the same text and path.

    Rules 1 and 3 do not apply to a draft that starts as superseded or deleted.
    """
    fields = draft.fields
    candidates = [same_origin] if same_origin else []
    if fields.memory_id:
        candidates += _find_by_own_id(ctx, draft, fields.memory_id)
    elif fields.dedupe and draft.is_active:
        candidates += ctx.store.memories.get_many(ctx.workspace_id, same_text_ids).values()
    if same_origin and same_origin.record.is_chat_message:
        return same_origin
    return next((candidate for candidate in candidates if candidate.record.is_live(now)), None)


def _find_by_own_id(ctx: RequestContext, draft: Draft, own_id: str) -> list[Stored[MemoryRecord]]:
    """Read the memory with this id if the draft repeats it. Raise `IdTaken` if any other has ever had the id."""
    if not ctx.store.receipts.exists_for_memory(ctx.workspace_id, own_id):
        return []
    existing = ctx.store.memories.get(ctx.workspace_id, own_id)
    if existing and existing.record.is_live(ctx.now()):
        memory, fields = existing.record, draft.fields
        sent = (draft.namespace.id, fields.scope, fields.path, content_hash_of(fields.content))
        if sent == (memory.namespace_id, memory.scope, memory.path, memory.content_hash):
            return [existing]
    raise IdTaken


def _find_semantic_key_holder(ctx: RequestContext, draft: Draft) -> Stored[MemoryRecord] | None:
    """Read the memory that the draft supersedes by having the same semantic key."""
    fields = draft.fields
    if not (fields.semantic_key and draft.is_active):
        return None
    return ctx.store.memories.by_semantic_key(ctx.workspace_id, draft.namespace.id, fields.scope, fields.semantic_key)


def _make_searchable(ctx: RequestContext, original: Stored[MemoryRecord], text: str) -> list[Write]:
    """Build the writes that let searches find a memory whose job has not finished."""
    memory = original.record
    if memory.status == "ready":
        return []
    pending = ctx.store.pending_index.add(memory, embed_inline(ctx.services, text))
    return [original.update(status="ready"), pending, index_task(memory).put()]


def _new_record(ctx: RequestContext, draft: Draft, memory_id: str, now: datetime) -> MemoryRecord:
    fields = draft.fields
    return MemoryRecord(
        **{name: getattr(fields, name) for name in _STORED_AS_GIVEN},
        **ctx.store.memories.store_text(ctx.workspace_id, memory_id, fields.content),
        id=memory_id,
        workspace_id=ctx.workspace_id,
        namespace_id=draft.namespace.id,
        version=fields.version,
        text_version=fields.version,
        lifecycle=fields.lifecycle,
        superseded_by=fields.superseded_by,
        memory_type=resolve_memory_type(
            fields.memory_type, expires=bool(fields.expires_at), dated=bool(fields.occurred_at)
        ),
        position=ordered_id(),
        salt=new_salt(),
        speaker=draft.speaker or leading_name(fields.content),
        provenance=ctx.principal.provenance,
        claimed_provenance=fields.provenance,
        origin=draft.origin,
        occurred_at=fields.occurred_at or now,
        created_at=now,
        updated_at=now,
    )
