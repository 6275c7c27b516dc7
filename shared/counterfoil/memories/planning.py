"""Decides what storing one draft takes: nothing for a duplicate, else a new memory and maybe a supersession."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from counterfoil.access.callers import Caller
from counterfoil.ids import ordered_id
from counterfoil.ingest.jobs import JobRecord
from counterfoil.memories import pointers
from counterfoil.memories.changes import creation, handing_over, revision
from counterfoil.memories.drafts import Draft
from counterfoil.memories.fields import Placement
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import load_memories
from counterfoil.memories.texts import hash_of, leading_name, place_text
from counterfoil.memories.views import MemoryAccepted
from counterfoil.receipts.records import new_salt
from counterfoil.search.recent import embed_promptly
from counterfoil.services import Services
from counterfoil.storage.items import Key, Write
from counterfoil.storage.records import Stored, load

_TWINS_EXAMINED = 5
_STORED_AS_GIVEN = (Placement.model_fields.keys() & MemoryRecord.model_fields.keys()) - {"provenance", "occurred_at"}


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
    same_origin = holder_of(services, caller, pointers.origin_key(*place, draft.origin)) if draft.origin else None
    originals = [same_origin] if same_origin else []
    if fields.dedupe:
        originals += load_memories(services.table, caller.workspace.id, [twin.body for twin in twins]).values()
    if original := next((each.record for each in originals if each.record.is_live(now)), None):
        return Plan(accepted_earlier(services, original, duplicate=True).naming(draft.redacted))

    memory = _record(services, caller, draft, memory_id, now).changed(
        first_of_twins=not twins, status="ready" if searchable else "pending"
    )
    same_key = (
        holder_of(services, caller, pointers.semantic_key(*place, fields.semantic_key)) if fields.semantic_key else None
    )
    if same_key:
        memory = memory.changed(supersedes=same_key.record.id)
    added = creation(memory, embed_promptly(services, fields.content) if searchable else None, **draft.facts)
    writes = added.writes
    # A holder of the same origin gets this far only if it has expired.
    for holder in {each.record.id: each for each in (same_origin, same_key) if each}.values():
        values = {"lifecycle": "superseded", "superseded_by": memory.id}
        writes = handing_over(revision("memory.supersede", holder, values, caller.provenance, now).writes, writes)
    accepted = MemoryAccepted.of(added.memory, "queued", duplicate=False).naming(draft.redacted)
    return Plan(accepted, writes, memory.content_blob)


def accepted_earlier(services: Services, memory: MemoryRecord, *, duplicate: bool) -> MemoryAccepted:
    job = load(services.table, JobRecord, JobRecord.key_for(memory.workspace_id, memory.job_id))
    return MemoryAccepted.of(memory, job.record.stage if job else "done", duplicate=duplicate)


def holder_of(services: Services, caller: Caller, key: Key) -> Stored[MemoryRecord] | None:
    pointer = services.table.get(key)
    holder = pointer and load(services.table, MemoryRecord, MemoryRecord.key_for(caller.workspace.id, pointer.body))
    # It may have given the pointer up between the two reads.
    return holder if holder and key in pointers.pointers_to(holder.record) else None


def _record(services: Services, caller: Caller, draft: Draft, memory_id: str, now: datetime) -> MemoryRecord:
    return MemoryRecord(
        **{name: getattr(draft.fields, name) for name in _STORED_AS_GIVEN},
        **place_text(services, caller.workspace.id, memory_id, draft.fields.content),
        id=memory_id,
        workspace_id=caller.workspace.id,
        namespace_id=draft.namespace.id,
        position=ordered_id(),
        salt=new_salt(),
        speaker=draft.speaker or leading_name(draft.fields.content),
        provenance=caller.provenance,
        claimed_provenance=draft.fields.provenance,
        origin=draft.origin,
        occurred_at=draft.fields.occurred_at or now,
        created_at=now,
        updated_at=now,
    )
