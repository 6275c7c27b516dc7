"""Deleting many memories behind an approval. It takes many transactions, so a task stands by to finish it."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from time import monotonic

from pydantic import Field

from counterfoil.domain.drafts import MemoryId
from counterfoil.domain.errors import Conflict, Unavailable
from counterfoil.domain.ids import is_uuid
from counterfoil.domain.principal import Provenance
from counterfoil.domain.records import Record
from counterfoil.domain.schemas import Label, RequestBody, ResponseBody, invalid_field
from counterfoil.features.context import RequestContext, Services, commit_with_receipt
from counterfoil.features.governance.approvals import ApprovalRequest, close_approval, require_approval
from counterfoil.features.memories.changes import soft_deletion
from counterfoil.ports.table import Delete, Key, Put
from counterfoil.storage.outbox import Task
from counterfoil.storage.repository import load, scan_partition
from counterfoil.storage.unit_of_work import retry_on_conflict

MAX_IDS = 1000
_READ_AT_ONCE = 50
_HEAD_START = timedelta(seconds=10)
_KEPT_FOR = timedelta(days=30)
# API Gateway gives up on a request after 29 s.
_SECONDS_PER_TURN = 22
_OUTCOME = "memory#"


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


class BulkDelete(Record):
    workspace_id: str
    approval_id: str
    memory_ids: list[str]
    namespace_ids: list[str]
    actor: Provenance
    task: Task

    @staticmethod
    def key_for(workspace_id: str, approval_id: str, sort: str = "order") -> Key:
        return Key(f"bulk-delete#{workspace_id}#{approval_id}", sort)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.approval_id)

    @property
    def discard_after(self) -> int:
        return int((self.task.due_at + _KEPT_FOR).timestamp())


def bulk_delete(ctx: RequestContext, request: BulkDeleteIn) -> BulkDeleted:
    if first := ctx.saved_response(BulkDeleted):
        return first
    ids, workspace_id = sorted(set(request.ids)), ctx.workspace_id
    approval_id = retry_on_conflict(partial(_begin, ctx, request, ids))
    if not carry_out(ctx.services, workspace_id, approval_id):
        message = "The delete has begun, and finishes by itself. Repeat the request to get its result."
        raise Unavailable("bulk_delete_running", message, approval_id=approval_id)
    receipt_ids = _outcomes(ctx.services, workspace_id, approval_id)
    not_found = [memory_id for memory_id in ids if memory_id not in receipt_ids]
    answer = BulkDeleted(
        deleted=len(receipt_ids), receipt_ids=receipt_ids, not_found=not_found, approval_id=approval_id
    )
    return ctx.idempotency.complete(answer) if ctx.idempotency else answer


def carry_out(services: Services, workspace_id: str, approval_id: str) -> bool:
    """Deletes what is left, for one turn. Returns whether that was all. Two may run at once."""
    found = load(services.table, BulkDelete, BulkDelete.key_for(workspace_id, approval_id))
    if found is None:
        return True
    order, deadline = found.record, monotonic() + _SECONDS_PER_TURN
    done = _outcomes(services, workspace_id, approval_id)
    waiting = [memory_id for memory_id in order.memory_ids if memory_id not in done]
    while waiting:
        if monotonic() > deadline:
            return False
        some, waiting = waiting[:_READ_AT_ONCE], waiting[_READ_AT_ONCE:]
        retry_on_conflict(partial(_delete_some, services, order, some))
    close_approval(services, workspace_id, approval_id)
    services.table.transact([Delete(order.key), Delete(order.task.key)])
    return True


def _begin(ctx: RequestContext, request: BulkDeleteIn, ids: list[str]) -> str:
    workspace_id, now = ctx.workspace_id, ctx.now()
    if request.scope is None and all(map(ctx.principal.needs_scope, ctx.principal.namespaces.values())):
        ctx.principal.require_scope(ctx.principal.namespaces.values(), None)
    memories = [
        memory
        for memory in (each.record for each in ctx.store.memories.get_many(workspace_id, ids).values())
        if memory.namespace_id in ctx.principal.namespaces and request.scope in (None, memory.scope)
    ]
    ctx.principal.require_scope([ctx.principal.namespaces[memory.namespace_id] for memory in memories], request.scope)
    reference = request.approval_receipt_id or request.approval_id
    unknown = set(ids).difference(memory.id for memory in memories)
    if reference is None and (mistyped := [each for each in unknown if not is_uuid(each)]):
        raise invalid_field("ids", f"{min(mistyped)!r} is neither a UUID nor the own id of a memory in reach")
    ask = ApprovalRequest(
        "memory.bulk_delete",
        "Delete a memory" if len(ids) == 1 else f"Delete {len(ids)} memories",
        {"memory_ids": ids, "scope": request.scope},
        places={(memory.namespace_id, memory.scope) for memory in memories},
    )
    try:
        grant = require_approval(ctx, ask, reference)
    except Conflict as refusal:
        if refusal.code == "approval_used" and ctx.idempotency and ctx.idempotency.previous:
            # This very request began the work, and the task has finished it.
            return str(refusal.details["approval_id"])
        raise
    if ctx.idempotency:
        ctx.idempotency.saved_response(BulkDeleted)
        ctx.idempotency.claim()
    if not grant.is_claimed:
        subject = {"approval_id": grant.id}
        task = Task(
            kind="bulk_delete", id=grant.id, workspace_id=workspace_id, due_at=now + _HEAD_START, subject=subject
        )
        order = BulkDelete(
            workspace_id=workspace_id,
            approval_id=grant.id,
            memory_ids=[memory.id for memory in memories],
            # The person was shown the memories of these namespaces, and no others.
            namespace_ids=grant.approval.record.namespace_ids,
            actor=ctx.principal.provenance.without_run(),
            task=task,
        )
        ctx.commit([*grant.claiming, order.create(), task.put()])
    return grant.id


def _delete_some(services: Services, order: BulkDelete, memory_ids: list[str]) -> None:
    transaction = services.store.unit_of_work()
    for memory in services.store.memories.get_many(order.workspace_id, memory_ids).values():
        if memory.record.is_present(services.now()) and memory.record.namespace_id in order.namespace_ids:
            change = soft_deletion(memory, order.actor, services.now(), approval_id=order.approval_id)
            outcome_key = order.key_for(order.workspace_id, order.approval_id, _OUTCOME + memory.record.id)
            writes = [*change.writes, Put(outcome_key, change.receipt.id, discard_after=order.discard_after)]
            if not transaction.try_add(writes):
                commit_with_receipt(services, transaction.writes)
                transaction = services.store.unit_of_work()
                transaction.try_add(writes)
    if transaction.writes:
        commit_with_receipt(services, transaction.writes)


def _outcomes(services: Services, workspace_id: str, approval_id: str) -> dict[str, str]:
    items = scan_partition(
        services.table, BulkDelete.key_for(workspace_id, approval_id).partition, prefix=_OUTCOME, step=MAX_IDS
    )
    return {item.key.sort.removeprefix(_OUTCOME): item.body for item in items}


def run_bulk_delete_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        if carry_out(services, task.workspace_id, task.subject["approval_id"]):
            services.table.transact([Delete(task.key)])
