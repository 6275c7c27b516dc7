"""Add one memory."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from counterfoil.domain.drafts import Draft, MemoryFields, MemoryIn, resolve_memory_type
from counterfoil.domain.errors import Conflict
from counterfoil.domain.ids import ordered_id, random_id
from counterfoil.domain.memories import JobRecord, MemoryRecord, content_hash_of, leading_name
from counterfoil.domain.receipts import Receipt, new_salt
from counterfoil.features.context import RequestContext, Services, commit_with_receipt
from counterfoil.features.governance.write_policy import check_write
from counterfoil.features.memories.changes import create_change, merge_changes, revise_change
from counterfoil.features.memories.embeddings import check_own_embedding, embed_inline
from counterfoil.features.memories.schemas import MemoryAccepted
from counterfoil.ports.table import ConditionFailed, Key, Write
from counterfoil.storage import memories
from counterfoil.storage.ingest import index_task, pending_entry
from counterfoil.storage.repository import Stored, load
from counterfoil.storage.unit_of_work import retry_on_conflict

_TWINS_EXAMINED = 5
_STORED_AS_GIVEN = (MemoryFields.model_fields.keys() & MemoryRecord.model_fields.keys()) - {
    "provenance",
    "occurred_at",
    "memory_type",
}
# A longer text is counted before it is redacted, so that a flood of them is cheap to refuse.
_COSTLY_TO_SCREEN = 16_384


class IdTaken(Conflict):
    def __init__(self) -> None:
        message = "Another memory has had this `memory_id`. Change that one with PATCH, or choose another id."
        super().__init__("memory_id_taken", message, field="memory_id")


@dataclass(frozen=True)
class Plan:
    accepted: MemoryAccepted
    writes: Sequence[Write] = ()
    blob: str | None = None
    """Written already, and to be deleted if the plan is given up."""


def plan_add(ctx: RequestContext, draft: Draft, memory_id: str, *, searchable: bool = False) -> Plan:
    """With `searchable`, the memory can be found as soon as the plan is committed."""
    fields, now = draft.fields, ctx.now()
    place = (ctx.workspace_id, draft.namespace.id, fields.scope)
    same_text = memories.twins(*place, fields.path, content_hash_of(fields.content))
    twins = ctx.rate_limiter.enforce_during(lambda: ctx.services.table.query(same_text, limit=_TWINS_EXAMINED))
    # One that starts as superseded or deleted is nobody's duplicate, and takes nobody's place.
    origin, semantic_key = (draft.origin, fields.semantic_key) if fields.lifecycle == "active" else (None, None)
    same_origin = holder_of(ctx, memories.origin_key(*place, origin)) if origin else None
    originals = [same_origin] if same_origin else []
    sent_before = same_origin if same_origin and same_origin.record.is_chat_message else None
    if fields.memory_id:
        originals += _sent_before(ctx, draft, fields.memory_id)
    elif fields.dedupe and fields.lifecycle == "active":
        originals += ctx.store.memories.get_many(ctx.workspace_id, [twin.body for twin in twins]).values()
    embedding, use = (
        check_own_embedding(ctx.services.embedder, fields, fields.content) if fields.embedding else (None, None)
    )
    if original := next((each for each in originals if each.record.is_live(now) or each is sent_before), None):
        accepted = accepted_earlier(ctx.services, original.record, duplicate=True).naming(draft.redacted)
        accepted.embedding = use and use.model_copy(update={"used": False, "reason": "duplicate"})
        return Plan(accepted, _hastening(ctx.services, original, fields.content) if searchable else ())

    memory = _record(ctx, draft, fields.memory_id or memory_id, now).changed(
        first_of_twins=not twins, status="ready" if searchable else "pending", embedding=embedding
    )
    same_key = holder_of(ctx, memories.semantic_key(*place, semantic_key)) if semantic_key else None
    if same_key:
        memory = memory.changed(supersedes=same_key.record.id)
    embedded = embed_inline(ctx.services, fields.content) if searchable and not embedding else None
    added = create_change(memory, embedded, **draft.facts)
    writes = added.writes
    # A holder of the same origin gets this far only if it has expired.
    for holder in {each.record.id: each for each in (same_origin, same_key) if each}.values():
        values = {"lifecycle": "superseded", "superseded_by": memory.id}
        writes = merge_changes(
            revise_change("memory.supersede", holder, values, ctx.principal.provenance, now).writes, writes
        )
    accepted = MemoryAccepted.of(added.memory, "queued", duplicate=False).naming(draft.redacted)
    accepted.embedding = use
    return Plan(accepted, writes, memory.content_blob)


def accepted_earlier(services: Services, memory: MemoryRecord, *, duplicate: bool) -> MemoryAccepted:
    job = load(services.table, JobRecord, JobRecord.key_for(memory.workspace_id, memory.job_id))
    return MemoryAccepted.of(memory, job.record.stage if job else "done", duplicate=duplicate)


def _sent_before(ctx: RequestContext, draft: Draft, own_id: str) -> list[Stored[MemoryRecord]]:
    """The memory with this id, if the draft repeats it. Receipts outlive a memory, so an erased id stays taken."""
    if not ctx.services.table.query(Receipt.memory_partition(ctx.workspace_id, own_id), limit=1):
        return []
    found = ctx.store.memories.get(ctx.workspace_id, own_id)
    if found and found.record.is_live(ctx.now()):
        memory, fields = found.record, draft.fields
        sent = (draft.namespace.id, fields.scope, fields.path, content_hash_of(fields.content))
        if sent == (memory.namespace_id, memory.scope, memory.path, memory.content_hash):
            return [found]
    raise IdTaken


def _hastening(services: Services, original: Stored[MemoryRecord], text: str) -> list[Write]:
    """Makes an original whose job has not finished searchable at once."""
    memory = original.record
    if memory.status == "ready":
        return []
    entry = pending_entry(memory, embed_inline(services, text))
    return [original.update(status="ready"), entry.put(), index_task(memory).put()]


def holder_of(ctx: RequestContext, key: Key) -> Stored[MemoryRecord] | None:
    pointer = ctx.services.table.get(key)
    holder = pointer and ctx.store.memories.get(ctx.workspace_id, pointer.body)
    # It may have given the pointer up between the two reads.
    return holder if holder and key in memories.pointers_to(holder.record) else None


def _record(ctx: RequestContext, draft: Draft, memory_id: str, now: datetime) -> MemoryRecord:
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


def add_memory(ctx: RequestContext, fields: MemoryIn, *, searchable: bool = False) -> MemoryAccepted:
    """Commits the memory, its duplicate marker, job, receipt and idempotency record in one transaction."""

    def attempt() -> MemoryAccepted:
        if first := ctx.saved_response(MemoryAccepted):
            return first
        if len(fields.content) > _COSTLY_TO_SCREEN:
            ctx.rate_limiter.charge(writes=1)
        draft = Draft(fields, ctx.principal.namespace(fields.namespace))
        admission = check_write(ctx, [draft], fields.approval_id, count_later=True)
        plan = plan_add(ctx, admission.only(), random_id(), searchable=searchable)
        commit_plans(ctx.services, [plan], [*plan.writes, *admission.writes, *ctx.save_response(plan.accepted)])
        return plan.accepted

    return retry_on_conflict(attempt)


def commit_plans(services: Services, plans: Sequence[Plan], writes: Sequence[Write]) -> None:
    if not writes:
        return
    try:
        commit_with_receipt(services, writes)
    except ConditionFailed:
        # Only now is it certain that nothing was written. After an outage the memory may exist and need its blob.
        give_up(services, plans)
        raise


def give_up(services: Services, plans: Iterable[Plan]) -> None:
    for plan in plans:
        if plan.blob:
            services.blobs.delete(plan.blob)
