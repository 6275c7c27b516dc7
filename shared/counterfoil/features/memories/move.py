"""Moves memories to another namespace, each as a new version with its own receipt."""

from collections.abc import Sequence

from counterfoil.domain.memories import JobRecord, MemoryRecord
from counterfoil.domain.principal import Provenance
from counterfoil.features.context import Services
from counterfoil.features.memories.changes import merge_changes, revise_change
from counterfoil.ports.table import Write
from counterfoil.storage import memories as pointers
from counterfoil.storage.memories import load_memory
from counterfoil.storage.repository import Stored, load_many
from counterfoil.storage.unit_of_work import commit_groups


def move_memories(
    services: Services, memories: Sequence[Stored[MemoryRecord]], namespace_id: str, actor: Provenance
) -> int:
    """Returns how many active ones moved. One that somebody changes meanwhile stays, for the next round."""
    job_keys = [JobRecord.key_for(each.record.workspace_id, each.record.job_id) for each in memories]
    jobs = load_many(services.table, JobRecord, job_keys)
    groups = [
        _move(services, memory, namespace_id, actor)
        + ([jobs[key].update(namespace_id=namespace_id)] if key in jobs else [])
        for memory, key in zip(memories, job_keys, strict=True)
    ]
    refused = commit_groups(services.table, groups)
    return sum(each.record.lifecycle == "active" for place, each in enumerate(memories) if place not in refused)


def _move(services: Services, found: Stored[MemoryRecord], namespace_id: str, actor: Provenance) -> list[Write]:
    memory, table, now = found.record, services.table, services.now()
    place = (memory.workspace_id, namespace_id, memory.scope)
    values: dict[str, object] = {"namespace_id": namespace_id}
    displaced: list[Write] = []
    if memory.origin and table.get(pointers.origin_key(*place, memory.origin)):
        values["origin"] = None
    if memory.lifecycle != "active":
        # Why it was retired is still the last word on it.
        values |= {"reason": memory.reason, "reason_metadata": memory.reason_metadata}
    else:
        pointer = table.get(pointers.semantic_key(*place, memory.semantic_key)) if memory.semantic_key else None
        rival = pointer and load_memory(table, memory.workspace_id, pointer.body)
        # Of two with one semantic key the later stays active, as if both had been written here.
        if rival and rival.record.position > memory.position:
            values |= {"lifecycle": "superseded", "superseded_by": rival.record.id}
        elif rival:
            retiring = {"lifecycle": "superseded", "superseded_by": memory.id}
            displaced = revise_change("memory.supersede", rival, retiring, actor, now).writes
    moved = revise_change("memory.move", found, values, actor, now, from_namespace_id=memory.namespace_id)
    return merge_changes(displaced, moved.writes)
