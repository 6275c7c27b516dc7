"""Delete many memories behind an approval. That takes many transactions, so a task stands by to finish it."""

from collections.abc import Sequence
from datetime import timedelta
from time import monotonic

from pydantic import Field

from counterfoil.common.iterables import chunks
from counterfoil.domain.drafts import MemoryId
from counterfoil.domain.errors import Conflict, Unavailable
from counterfoil.domain.ids import is_uuid
from counterfoil.domain.schemas import Label, RequestBody, ResponseBody, invalid_field
from counterfoil.features.context import RequestContext, Services, commit_with_receipt
from counterfoil.features.governance.approvals import ApprovalRequest, close_approval, require_approval
from counterfoil.features.memories.changes import plan_soft_delete
from counterfoil.storage.deletions import BulkDeleteRecord
from counterfoil.storage.outbox import Task, new_task
from counterfoil.storage.unit_of_work import retried_on_conflict

MAX_IDS = 1000
_BATCH_SIZE = 50
_TASK_DELAY = timedelta(seconds=10)
# API Gateway gives up on a request after 29 s.
_SECONDS_PER_TURN = 22


class BulkDeleteIn(RequestBody):
    ids: list[MemoryId] = Field(min_length=1, max_length=MAX_IDS)
    scope: Label | None = Field(default=None, description="With it, another scope's ids count as not found.")
    approval_receipt_id: Label | None = Field(default=None, description="The decision's receipt, or the approval's id.")
    approval_id: Label | None = Field(default=None, description="The same as `approval_receipt_id`.")


class BulkDeleted(ResponseBody):
    deleted: int
    receipt_ids: dict[str, str] = Field(description="The receipt of each delete, by memory id.")
    not_found: list[str] = Field(description="Ids that were unknown, out of reach or deleted already.")
    approval_id: str


def bulk_delete(ctx: RequestContext, request: BulkDeleteIn) -> BulkDeleted:
    """Soft-delete the memories that an approval covers. Raise `Unavailable` if that outlasts the request."""
    if saved := ctx.saved_response(BulkDeleted):
        return saved
    ids, workspace_id = sorted(set(request.ids)), ctx.workspace_id
    approval_id = _begin(ctx, request, ids)
    if not _run_turn(ctx.services, workspace_id, approval_id):
        message = "The delete has begun, and finishes by itself. Repeat the request to get its result."
        raise Unavailable("bulk_delete_running", message, approval_id=approval_id)
    receipt_ids = ctx.store.bulk_deletes.results(workspace_id, approval_id)
    not_found = [memory_id for memory_id in ids if memory_id not in receipt_ids]
    response = BulkDeleted(
        deleted=len(receipt_ids), receipt_ids=receipt_ids, not_found=not_found, approval_id=approval_id
    )
    return ctx.idempotency.complete(response) if ctx.idempotency else response


def run_bulk_delete_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """Finish the bulk deletes that their requests left unfinished."""
    for task in tasks:
        if _run_turn(services, task.workspace_id, task.subject["approval_id"]):
            services.store.commit(task.discard())


@retried_on_conflict
def _begin(ctx: RequestContext, request: BulkDeleteIn, ids: list[str]) -> str:
    """Claim the approval and record what to delete, unless that has been done. Return the approval's id."""
    workspace_id, now = ctx.workspace_id, ctx.now()
    if request.scope is None and all(map(ctx.principal.needs_scope, ctx.principal.namespaces.values())):
        ctx.principal.require_scope(ctx.principal.namespaces.values(), None)
    named = (stored.record for stored in ctx.store.memories.get_many(workspace_id, ids).values())
    in_reach = (memory for memory in named if memory.namespace_id in ctx.principal.namespaces)
    memories = [memory for memory in in_reach if request.scope in (None, memory.scope)]
    ctx.principal.require_scope([ctx.principal.namespaces[memory.namespace_id] for memory in memories], request.scope)
    reference = request.approval_receipt_id or request.approval_id
    unknown = set(ids).difference(memory.id for memory in memories)
    if reference is None and (mistyped := [memory_id for memory_id in unknown if not is_uuid(memory_id)]):
        raise invalid_field("ids", f"{min(mistyped)!r} is neither a UUID nor the own id of a memory in reach")
    approval_request = ApprovalRequest(
        "memory.bulk_delete",
        "Delete a memory" if len(ids) == 1 else f"Delete {len(ids)} memories",
        {"memory_ids": ids, "scope": request.scope},
        scopes={(memory.namespace_id, memory.scope) for memory in memories},
    )
    try:
        grant = require_approval(ctx, approval_request, reference)
    except Conflict as error:
        if error.code == "approval_used" and ctx.idempotency and ctx.idempotency.previous:
            # This very request began the work, and the task has finished it.
            return str(error.details["approval_id"])
        raise
    if ctx.idempotency:
        ctx.idempotency.saved_response(BulkDeleted)
        ctx.idempotency.claim()
    if not grant.is_claimed:
        task = new_task("bulk_delete", workspace_id, now + _TASK_DELAY, approval_id=grant.id).changed(id=grant.id)
        bulk = BulkDeleteRecord(
            workspace_id=workspace_id,
            approval_id=grant.id,
            memory_ids=[memory.id for memory in memories],
            # The person was shown the memories of these namespaces, and no others.
            namespace_ids=grant.approval.record.namespace_ids,
            actor=ctx.principal.provenance.without_run(),
            task=task,
        )
        ctx.commit(grant.claim(), ctx.store.bulk_deletes.create(bulk))
    return grant.id


def _run_turn(services: Services, workspace_id: str, approval_id: str) -> bool:
    """Delete what is left, for one turn, and return whether that was all. Two may run at once."""
    stored = services.store.bulk_deletes.get(workspace_id, approval_id)
    if stored is None:
        return True
    bulk, deadline = stored.record, monotonic() + _SECONDS_PER_TURN
    done = services.store.bulk_deletes.results(workspace_id, approval_id)
    for batch in chunks((memory_id for memory_id in bulk.memory_ids if memory_id not in done), _BATCH_SIZE):
        if monotonic() > deadline:
            return False
        _delete_batch(services, bulk, batch)
    close_approval(services, workspace_id, approval_id)
    services.store.commit(services.store.bulk_deletes.delete(bulk))
    return True


@retried_on_conflict
def _delete_batch(services: Services, bulk: BulkDeleteRecord, memory_ids: list[str]) -> None:
    unit = services.store.unit_of_work()
    for memory in services.store.memories.get_many(bulk.workspace_id, memory_ids).values():
        if memory.record.is_present(services.now()) and memory.record.namespace_id in bulk.namespace_ids:
            change = plan_soft_delete(services.store, memory, bulk.actor, services.now(), approval_id=bulk.approval_id)
            result = services.store.bulk_deletes.add_result(bulk, memory.record.id, change.memory.receipt_id)
            writes = [*change.writes, result]
            if not unit.try_add(writes):
                commit_with_receipt(services, unit.writes)
                unit = services.store.unit_of_work()
                unit.try_add(writes)
    if unit.writes:
        commit_with_receipt(services, unit.writes)
