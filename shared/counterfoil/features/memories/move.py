"""Move memories to another namespace, each as a new version with its own receipt."""

from collections.abc import Sequence

from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Provenance
from counterfoil.features.context import Services
from counterfoil.features.memories.changes import plan_revision, plan_supersession
from counterfoil.ports.table import Write
from counterfoil.storage.repository import Stored


def move_memories(
    services: Services, memories: Sequence[Stored[MemoryRecord]], namespace_id: str, actor: Provenance
) -> int:
    """Move memories and their jobs, and count the active ones moved. One that changes meanwhile stays behind."""
    jobs = services.store.jobs.of_memories(memory.record for memory in memories)
    conflicts = services.store.commit_each(
        _plan_move(services, memory, namespace_id, actor)
        + ([job.update(namespace_id=namespace_id)] if (job := jobs.get(memory.record.id)) else [])
        for memory in memories
    )
    return sum(memory.record.lifecycle == "active" for index, memory in enumerate(memories) if index not in conflicts)


def _plan_move(services: Services, current: Stored[MemoryRecord], namespace_id: str, actor: Provenance) -> list[Write]:
    memory, store, now = current.record, services.store, services.now()
    target = (memory.workspace_id, namespace_id, memory.scope)
    values: dict[str, object] = {"namespace_id": namespace_id}
    displaced: list[Write] = []
    if memory.origin and store.memories.is_origin_taken(*target, memory.origin):
        values["origin"] = None
    if memory.lifecycle != "active":
        # The new version keeps the reason why it was retired.
        values |= {"reason": memory.reason, "reason_metadata": memory.reason_metadata}
    elif memory.semantic_key and (rival := store.memories.last_with_semantic_key(*target, memory.semantic_key)):
        # Of two with one semantic key the later stays active, as if both had been written in the target.
        if rival.record.position > memory.position:
            values |= {"lifecycle": "superseded", "superseded_by": rival.record.id}
        else:
            displaced = plan_supersession(store, rival, memory.id, actor, now).writes
    moved = plan_revision(store, "memory.move", current, values, actor, now, from_namespace_id=memory.namespace_id)
    return store.memories.hand_over(displaced, moved.writes)
