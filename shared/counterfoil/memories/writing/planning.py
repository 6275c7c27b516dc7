"""Decides what storing one draft takes: nothing for a duplicate, else a new memory and maybe a supersession."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from counterfoil.access.callers import Caller
from counterfoil.errors import Conflict
from counterfoil.ids import ordered_id
from counterfoil.ingest.jobs import JobRecord, index_task
from counterfoil.memories import pointers
from counterfoil.memories.changes import creation, handing_over, revision
from counterfoil.memories.embeddings import judge_embedding
from counterfoil.memories.fields import Placement, type_for
from counterfoil.memories.reading.views import MemoryAccepted
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import load_memories, load_memory
from counterfoil.memories.texts import hash_of, leading_name, place_text
from counterfoil.memories.writing.drafts import Draft
from counterfoil.receipts.records import Receipt, new_salt
from counterfoil.search.recent import embed_promptly, recent_entry
from counterfoil.services import Services
from counterfoil.storage.items import Key, Write
from counterfoil.storage.records import Stored, load

_TWINS_EXAMINED = 5
_STORED_AS_GIVEN = (Placement.model_fields.keys() & MemoryRecord.model_fields.keys()) - {
    "provenance",
    "occurred_at",
    "memory_type",
}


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


def plan_add(services: Services, caller: Caller, draft: Draft, memory_id: str, *, searchable: bool = False) -> Plan:
    """With `searchable`, the memory can be found as soon as the plan is committed."""
    fields, now = draft.fields, services.now()
    place = (caller.workspace.id, draft.namespace.id, fields.scope)
    same_text = pointers.twins(*place, fields.path, hash_of(fields.content))
    twins = caller.rates.settle_beside(lambda: services.table.query(same_text, limit=_TWINS_EXAMINED))
    # One that starts as superseded or deleted is nobody's duplicate, and takes nobody's place.
    origin, semantic_key = (draft.origin, fields.semantic_key) if fields.lifecycle == "active" else (None, None)
    same_origin = holder_of(services, caller, pointers.origin_key(*place, origin)) if origin else None
    originals = [same_origin] if same_origin else []
    sent_before = same_origin if same_origin and same_origin.record.is_chat_message else None
    if fields.memory_id:
        originals += _sent_before(services, caller, draft, fields.memory_id)
    elif fields.dedupe and fields.lifecycle == "active":
        originals += load_memories(services.table, caller.workspace.id, [twin.body for twin in twins]).values()
    embedding, use = judge_embedding(services.embedder, fields, fields.content) if fields.embedding else (None, None)
    if original := next((each for each in originals if each.record.is_live(now) or each is sent_before), None):
        accepted = accepted_earlier(services, original.record, duplicate=True).naming(draft.redacted)
        accepted.embedding = use and use.model_copy(update={"used": False, "reason": "duplicate"})
        return Plan(accepted, _hastening(services, original, fields.content) if searchable else ())

    memory = _record(services, caller, draft, fields.memory_id or memory_id, now).changed(
        first_of_twins=not twins, status="ready" if searchable else "pending", embedding=embedding
    )
    same_key = holder_of(services, caller, pointers.semantic_key(*place, semantic_key)) if semantic_key else None
    if same_key:
        memory = memory.changed(supersedes=same_key.record.id)
    embedded = embed_promptly(services, fields.content) if searchable and not embedding else None
    added = creation(memory, embedded, **draft.facts)
    writes = added.writes
    # A holder of the same origin gets this far only if it has expired.
    for holder in {each.record.id: each for each in (same_origin, same_key) if each}.values():
        values = {"lifecycle": "superseded", "superseded_by": memory.id}
        writes = handing_over(revision("memory.supersede", holder, values, caller.provenance, now).writes, writes)
    accepted = MemoryAccepted.of(added.memory, "queued", duplicate=False).naming(draft.redacted)
    accepted.embedding = use
    return Plan(accepted, writes, memory.content_blob)


def accepted_earlier(services: Services, memory: MemoryRecord, *, duplicate: bool) -> MemoryAccepted:
    job = load(services.table, JobRecord, JobRecord.key_for(memory.workspace_id, memory.job_id))
    return MemoryAccepted.of(memory, job.record.stage if job else "done", duplicate=duplicate)


def _sent_before(services: Services, caller: Caller, draft: Draft, own_id: str) -> list[Stored[MemoryRecord]]:
    """The memory with this id, if the draft repeats it. Receipts outlive a memory, so an erased id stays taken."""
    if not services.table.query(Receipt.memory_partition(caller.workspace.id, own_id), limit=1):
        return []
    found = load_memory(services.table, caller.workspace.id, own_id)
    if found and found.record.is_live(services.now()):
        memory, fields = found.record, draft.fields
        sent = (draft.namespace.id, fields.scope, fields.path, hash_of(fields.content))
        if sent == (memory.namespace_id, memory.scope, memory.path, memory.content_hash):
            return [found]
    raise IdTaken


def _hastening(services: Services, original: Stored[MemoryRecord], text: str) -> list[Write]:
    """Makes an original whose job has not finished searchable at once."""
    memory = original.record
    if memory.status == "ready":
        return []
    entry = recent_entry(memory, embed_promptly(services, text))
    return [original.update(status="ready"), entry.put(), index_task(memory).put()]


def holder_of(services: Services, caller: Caller, key: Key) -> Stored[MemoryRecord] | None:
    pointer = services.table.get(key)
    holder = pointer and load_memory(services.table, caller.workspace.id, pointer.body)
    # It may have given the pointer up between the two reads.
    return holder if holder and key in pointers.pointers_to(holder.record) else None


def _record(services: Services, caller: Caller, draft: Draft, memory_id: str, now: datetime) -> MemoryRecord:
    fields = draft.fields
    return MemoryRecord(
        **{name: getattr(fields, name) for name in _STORED_AS_GIVEN},
        **place_text(services, caller.workspace.id, memory_id, fields.content),
        id=memory_id,
        workspace_id=caller.workspace.id,
        namespace_id=draft.namespace.id,
        version=fields.version,
        text_version=fields.version,
        lifecycle=fields.lifecycle,
        superseded_by=fields.superseded_by,
        memory_type=type_for(fields.memory_type, expires=bool(fields.expires_at), dated=bool(fields.occurred_at)),
        position=ordered_id(),
        salt=new_salt(),
        speaker=draft.speaker or leading_name(fields.content),
        provenance=caller.provenance,
        claimed_provenance=fields.provenance,
        origin=draft.origin,
        occurred_at=fields.occurred_at or now,
        created_at=now,
        updated_at=now,
    )
