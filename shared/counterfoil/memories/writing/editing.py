"""What an update and a restore share: the guard, taking a semantic key over, and answering with the new version."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.events import announce_memory
from counterfoil.memories.changes import Change, handing_over, revision
from counterfoil.memories.embeddings import EmbeddingUse
from counterfoil.memories.fields import MemoryIn, Placement
from counterfoil.memories.pointers import origin_key, pointers_to, semantic_key
from counterfoil.memories.reading.rows import Row
from counterfoil.memories.reading.views import Memory
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.store import load_version, no_such_memory, reachable_memory
from counterfoil.memories.texts import text_of
from counterfoil.memories.writing.drafts import Draft
from counterfoil.memories.writing.planning import holder_of
from counterfoil.receipts.recording import commit_recorded
from counterfoil.search.recent import embed_promptly
from counterfoil.services import Services
from counterfoil.shapes import Answer
from counterfoil.storage.items import Write
from counterfoil.storage.records import Stored

_SHARED_FIELDS = (Placement.model_fields.keys() & Memory.model_fields.keys()) - {"provenance", "status", "version"}


class Notes(Answer):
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


def replayed(services: Services, caller: Caller, memory_id: str, scope: str | None) -> MemoryEdited | None:
    outcome = caller.first_answer(Outcome)
    if outcome is None:
        return None
    memory = reachable_memory(services, caller, memory_id, scope).record
    answered = load_version(services.table, memory, outcome.version)
    if answered is None or outcome.version <= memory.erased_through:
        raise no_such_memory()
    return outcome.answer(answered, text_of(services, answered))


def draft_of(caller: Caller, memory: MemoryRecord, text: str) -> Draft:
    """The whole memory, as the guard takes it."""
    values = {name: getattr(memory, name) for name in _SHARED_FIELDS}
    fields = MemoryIn.model_construct(**values, content=text, provenance=memory.claimed_provenance)
    return Draft(fields, caller.namespaces[memory.namespace_id], memory.speaker)


def commit_edit(
    services: Services,
    caller: Caller,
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
    if origin in claimed_anew and origin and services.table.get(origin):
        # Its message has been sent again meanwhile, and that copy keeps the origin.
        values = values | {"origin": None}
    key = semantic_key(*place, after.semantic_key) if after.semantic_key else None
    holder = holder_of(services, caller, key) if key and key in claimed_anew else None
    if holder and holder.record.id == after.id:
        holder = None  # `before` is stale, so the commit will fail and be tried again
    if holder:
        values = values | {"supersedes": holder.record.id}

    embedded, now = embed_promptly(services, text), services.now()
    change = revision(action, before, values | {"status": "ready"}, caller.provenance, now, embedded, **facts)
    event = announce_memory("memory.deleted" if after.lifecycle == "deleted" else "memory.updated", change.memory, now)
    writes = [*change.writes, event, *also]
    if holder:
        writes = handing_over(_supersession(caller, holder, change).writes, writes)
    superseded = [holder.record.id] if holder else []
    outcome = Outcome(**vars(notes or Notes()) | {"superseded": superseded, "version": change.memory.version})
    commit_recorded(services, [*writes, *caller.keeping(outcome)])
    return outcome.answer(change.memory, text)


def _supersession(caller: Caller, holder: Stored[MemoryRecord], by: Change) -> Change:
    values = {"lifecycle": "superseded", "superseded_by": by.memory.id, "reason": by.memory.reason}
    return revision("memory.supersede", holder, values, caller.provenance, by.memory.updated_at)
