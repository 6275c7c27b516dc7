"""Deleting a namespace. The request does what it has time for, and a task committed before that does the rest."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from pydantic import Field

from counterfoil.domain.errors import Conflict
from counterfoil.domain.identity import NamespaceRecord
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Provenance, require_not_deleting
from counterfoil.domain.receipts import new_receipt
from counterfoil.domain.schemas import ResponseBody, invalid_field
from counterfoil.features.context import RequestContext, Services, commit_with_receipt
from counterfoil.features.identity.namespaces import load_managed_namespace, namespace_writes
from counterfoil.features.memories.changes import hard_deletion
from counterfoil.features.memories.erasures import is_being_erased_in
from counterfoil.features.memories.move import move_memories
from counterfoil.ports.table import ConditionFailed, Delete, Table, Write
from counterfoil.storage.identity import catalog_changed, read_catalog
from counterfoil.storage.memories import listing, load_memories
from counterfoil.storage.outbox import Task, new_task, tasks_of
from counterfoil.storage.repository import Stored, load
from counterfoil.storage.unit_of_work import commit_groups, retry_on_conflict

MEMORIES_AT_ONCE = 50
TURN_SECONDS = 10
# A write that was let in just before the delete can commit after it, so the task looks once more after this long.
_LAST_LOOK = timedelta(minutes=1)


class NamespaceDeleted(ResponseBody):
    id: str
    deleted: bool = Field(description="False while memories are still moving. The namespace goes when they have.")
    moved: int = Field(description="How many memories this call moved.")
    receipt_id: str


def delete_namespace(ctx: RequestContext, namespace_id: str, move_to: str | None) -> NamespaceDeleted:
    task, receipt_id = retry_on_conflict(lambda: _begin(ctx, namespace_id, move_to))
    moved, is_done = _move_some(ctx.services, task) if move_to else (0, True)
    if not (move_to and is_done):
        commit_groups(ctx.services.table, [task.postpone(ctx.now())])
    return NamespaceDeleted(id=namespace_id, deleted=is_done, moved=moved, receipt_id=receipt_id)


def continue_deletion(services: Services, task: Task) -> None:
    """One turn of the task."""
    target_id = task.subject.get("move_to")
    target = read_catalog(services.table, task.workspace_id).get(target_id or "")
    is_done = _move_some(services, task)[1] if target and not target.moving_to else _clear(services, task)
    now, last_look = services.now(), datetime.fromisoformat(task.subject["last_look"])
    if is_done and now >= last_look:
        commit_groups(services.table, [[task.finish()]])
    else:
        commit_groups(services.table, [task.postpone(last_look if is_done else now)])


def _begin(ctx: RequestContext, namespace_id: str, move_to: str | None) -> tuple[Task, str]:
    found, workspace_id, now = (
        load_managed_namespace(ctx, namespace_id),
        ctx.workspace_id,
        ctx.now(),
    )
    target_id = ctx.principal.managed_namespace(move_to).id if move_to else None
    if namespace_id == ctx.principal.workspace.default_namespace_id:
        raise Conflict("cannot_delete_default_namespace", "The default namespace cannot be deleted.")
    if target_id == namespace_id:
        raise invalid_field("move_to", "name another namespace than the one being deleted")
    if found.record.moving_to != target_id:
        require_not_deleting(found.record)
    elif target_id and (begun := _begun_move(ctx.services.table, workspace_id, namespace_id, target_id)):
        return begun, begun.subject["receipt_id"]
    if any(each.moving_to == namespace_id for each in read_catalog(ctx.services.table, workspace_id).values()):
        raise Conflict("namespace_busy", "Memories are still moving into this namespace. Try again when they have.")

    if target_id:
        if is_being_erased_in(ctx.services.table, workspace_id, namespace_id):
            # A move would carry memories out of the erasure's reach.
            raise Conflict("namespace_busy", "A scope is being erased in this namespace. Try again when that is done.")
        target = load_managed_namespace(ctx, target_id)
        require_not_deleting(target.record)
        # Rewriting the target makes a delete of it at this same moment start again, and see this move.
        marked = found.update(moving_to=target_id)
        writes: list[Write] = [marked, target.update(), catalog_changed(workspace_id)]
    elif ctx.services.table.query(listing(workspace_id, namespace_id), limit=1):
        message = "The namespace holds memories. Delete them first, or name another namespace in `move_to`."
        raise Conflict("namespace_not_empty", message)
    else:
        writes = _removal(found)

    facts = {"move_to": target_id} if target_id else {}
    receipt = new_receipt("namespace.delete", workspace_id, ctx.principal.provenance, now, [namespace_id], **facts)
    subject = {
        "namespace_id": namespace_id,
        "actor": ctx.principal.provenance.model_dump_json(exclude={"run_id"}),
        **facts,
    }
    last_look = now + _LAST_LOOK
    task = new_task(
        "namespace_delete", workspace_id, last_look, last_look=str(last_look), receipt_id=receipt.id, **subject
    )
    ctx.commit([*writes, task.put(), *ctx.store.receipts.create(receipt)])
    return task, receipt.id


def _begun_move(table: Table, workspace_id: str, namespace_id: str, target_id: str) -> Task | None:
    for task in tasks_of(table, workspace_id, "namespace_delete"):
        subject = task.subject
        if (subject["namespace_id"], subject.get("move_to")) == (namespace_id, target_id):
            return task
    return None


def _move_some(services: Services, task: Task) -> tuple[int, bool]:
    """How many moved in one turn, and whether the namespace is now gone."""
    moved, deadline = 0, time.monotonic() + TURN_SECONDS
    while memories := _oldest(services.table, task, retired=False) or _oldest(services.table, task, retired=True):
        # Another mover may have taken some since the list was read.
        staying = [each for each in memories if each.record.namespace_id == task.subject["namespace_id"]]
        moved += move_memories(services, staying, task.subject["move_to"], _actor(task))
        if time.monotonic() >= deadline:
            return moved, False

    def remove() -> None:
        if found := _namespace(services.table, task):
            services.table.transact(_removal(found))

    retry_on_conflict(remove)
    return moved, True


def _clear(services: Services, task: Task) -> bool:
    """With nowhere to move to, deleted and superseded memories are erased. Returns whether none is left."""
    if _oldest(services.table, task, retired=False):
        _bring_back(services, task)
        return True
    memories = _oldest(services.table, task, retired=True)
    now, actor = services.now(), _actor(task)
    commit_groups(services.table, [hard_deletion(memory, actor, now).writes for memory in memories])
    return not memories


def _bring_back(services: Services, task: Task) -> None:
    """A write slipped in as its namespace was deleted. It was acknowledged, so it must stay within reach."""
    namespace_id, workspace_id, now = task.subject["namespace_id"], task.workspace_id, services.now()
    namespace = NamespaceRecord(
        id=namespace_id,
        workspace_id=workspace_id,
        name=f"recovered-{namespace_id}",
        require_scope=True,
        created_at=now,
        updated_at=now,
    )
    receipt = new_receipt("namespace.create", workspace_id, Provenance(), now, [namespace_id], recovered=True)
    with suppress(ConditionFailed):
        commit_with_receipt(services, [*namespace_writes(namespace), *services.store.receipts.create(receipt)])


def _oldest(table: Table, task: Task, *, retired: bool) -> list[Stored[MemoryRecord]]:
    namespace_id = task.subject["namespace_id"]
    pointers = table.query(listing(task.workspace_id, namespace_id, retired=retired), limit=MEMORIES_AT_ONCE)
    return list(load_memories(table, task.workspace_id, [pointer.body for pointer in pointers]).values())


def _namespace(table: Table, task: Task) -> Stored[NamespaceRecord] | None:
    return load(table, NamespaceRecord, NamespaceRecord.key_for(task.workspace_id, task.subject["namespace_id"]))


def _removal(found: Stored[NamespaceRecord]) -> list[Write]:
    return [found.delete(), Delete(found.record.name_key), catalog_changed(found.record.workspace_id)]


def _actor(task: Task) -> Provenance:
    return Provenance.model_validate_json(task.subject["actor"])


def run_namespace_delete_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        continue_deletion(services, task)
