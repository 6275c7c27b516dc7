"""Erasing one end user's whole scope. The request records the order, and a task carries it out."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import Field

from counterfoil.domain.errors import NotFound
from counterfoil.domain.ids import ordered_id
from counterfoil.domain.principal import Principal, Provenance, require_not_deleting
from counterfoil.domain.receipts import commitments, new_receipt, new_salt
from counterfoil.domain.records import Record
from counterfoil.domain.schemas import Label, Page, RequestBody, ResponseBody
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.governance.approvals import ApprovalRequest, require_approval, withdraw_approvals
from counterfoil.features.memories.changes import hard_deletions
from counterfoil.features.memories.purge import compact, compaction_task, purge_memories
from counterfoil.ports.table import Delete, Item, Key, Table, Write
from counterfoil.storage.memories import listing, load_memories
from counterfoil.storage.outbox import Task, event_task, new_task, tasks_of
from counterfoil.storage.pagination import PageQuery, decode_cursor, paginate
from counterfoil.storage.repository import Stored, load, load_many, scan_partition
from counterfoil.storage.unit_of_work import commit_groups, retry_on_conflict

_READ_AT_ONCE = 12
_STEPS_PER_TURN = 50
_EVENTS_AT_THE_END = 90


class ErasureRecord(Record):
    id: str
    """Time-ordered like a memory's position, so it also marks which memories were written before the request."""
    workspace_id: str
    namespace_ids: list[str]
    scope: str | None = None
    """Dropped when the work ends."""
    scope_commitment: str
    actor: Provenance
    approval_id: str | None = None
    erased: int = 0
    unpurged: list[str] = []
    """The memories last taken out of the table, whose remains have yet to go."""
    receipt_id: str | None = None
    created_at: datetime
    completed_at: datetime | None = None

    @staticmethod
    def key_for(workspace_id: str, erasure_id: str) -> Key:
        return Key(f"erasure#{workspace_id}", erasure_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)


class ErasureIn(RequestBody):
    scope: Label
    namespace: Label | None = Field(default=None, description="An id or a name. Left out, every namespace in reach.")
    approval_id: Label | None = Field(default=None, description="From a 409 `approval_required`, once approved.")
    approval_receipt_id: Label | None = Field(default=None, description="The same as `approval_id`.")


class Erasure(ResponseBody):
    id: str
    status: Literal["running", "completed"]
    namespace_ids: list[str]
    erased: int = Field(description="How many memories so far, deleted and superseded ones included.")
    approval_id: str | None
    receipt_id: str | None = Field(description="The one receipt with the count. Null until it has completed.")
    created_at: datetime
    completed_at: datetime | None

    @classmethod
    def of(cls, record: ErasureRecord) -> "Erasure":
        return cls.model_validate(vars(record) | {"status": "completed" if record.completed_at else "running"})


class ErasureBegun(Erasure):
    scope_salt: str = Field(description="Opens the final receipt's commitment to the scope. It is not stored.")


class ErasureList(Page[Erasure]):
    pass


def begin_erasure(ctx: RequestContext, request: ErasureIn) -> ErasureBegun:
    named = ctx.principal.readable_namespaces([request.namespace] if request.namespace else None, request.scope)
    for namespace in named:
        require_not_deleting(namespace)
    namespace_ids = sorted(namespace.id for namespace in named)
    ask = ApprovalRequest(
        "memory.erase",
        "Erase everything in one scope, for good",
        {"scope": request.scope, "namespace_ids": namespace_ids},
        places=[(namespace_id, request.scope) for namespace_id in namespace_ids],
    )
    is_trusted = ctx.principal.key is not None and "memory.erase" in ctx.principal.key.scopes

    def attempt() -> ErasureBegun:
        if first := ctx.saved_response(ErasureBegun):
            return first
        reference = request.approval_id or request.approval_receipt_id
        grant = None if is_trusted else require_approval(ctx, ask, reference)
        salt, now = new_salt(), ctx.now()
        record = ErasureRecord(
            id=ordered_id(),
            workspace_id=ctx.workspace_id,
            namespace_ids=namespace_ids,
            scope=request.scope,
            scope_commitment=commitments(salt, scope=request.scope)["scope"],
            actor=ctx.principal.provenance.without_run(),
            approval_id=grant.id if grant else None,
            created_at=now,
        )
        answer = ErasureBegun(**vars(Erasure.of(record)), scope_salt=salt)
        task = new_task("erasure", record.workspace_id, now, erasure_id=record.id)
        ctx.commit([record.create(), task.put(), *(grant.writes if grant else []), *ctx.save_response(answer)])
        return answer

    return retry_on_conflict(attempt)


def get_erasure(ctx: RequestContext, erasure_id: str) -> Erasure:
    found = load(ctx.services.table, ErasureRecord, ErasureRecord.key_for(ctx.workspace_id, erasure_id))
    if found is None or not _may_see(ctx.principal, found.record):
        raise NotFound("not_found", "There is no erasure with that id.")
    return Erasure.of(found.record)


def list_erasures(ctx: RequestContext, query: PageQuery) -> ErasureList:
    def row_of(item: Item) -> Erasure | None:
        record = ErasureRecord.of(item)
        return Erasure.of(record) if _may_see(ctx.principal, record) else None

    partition = ErasureRecord.key_for(ctx.workspace_id, "").partition
    items = scan_partition(
        ctx.services.table, partition, after=decode_cursor("erasures", query.cursor), descending=True
    )
    return ErasureList(**vars(paginate("erasures", items, query.limit, row_of)))


def is_being_erased_in(table: Table, workspace_id: str, namespace_id: str) -> bool:
    tasks = tasks_of(table, workspace_id, "erasure")
    keys = [ErasureRecord.key_for(workspace_id, task.subject["erasure_id"]) for task in tasks]
    return any(namespace_id in each.record.namespace_ids for each in load_many(table, ErasureRecord, keys).values())


def _may_see(principal: Principal, record: ErasureRecord) -> bool:
    return principal.key is None or all(each in principal.namespaces for each in record.namespace_ids)


def run_erasure_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        for _ in range(_STEPS_PER_TURN):
            if not retry_on_conflict(partial(_step, services, task)):
                break


def _step(services: Services, task: Task) -> bool:
    """Returns whether there is more to do."""
    table, workspace_id = services.table, task.workspace_id
    found = load(table, ErasureRecord, ErasureRecord.key_for(workspace_id, task.subject["erasure_id"]))
    if found is None or (scope := found.record.scope) is None:
        table.transact([Delete(task.key)])
        return False
    order = found.record
    if order.unpurged:
        purge_memories(services, workspace_id, order.unpurged)
    memory_ids = _next_ids(services, order, scope)
    if not memory_ids:
        _complete(services, task, found, scope)
        return False
    memories = [
        each
        for each in load_memories(table, workspace_id, memory_ids).values()
        if each.record.scope == scope and each.record.namespace_id in order.namespace_ids
    ]
    taken, writes = hard_deletions(services, memories, order.actor, services.now(), room_for=1, erasure_id=order.id)
    table.transact([*writes, found.update(erased=order.erased + len(taken), unpurged=taken)])
    return True


def _next_ids(services: Services, order: ErasureRecord, scope: str) -> list[str]:
    for namespace_id in order.namespace_ids:
        # The active list twice, since a restore between the first two reads would slip past both.
        for retired in (False, True, False):
            partition = listing(order.workspace_id, namespace_id, scope, retired=retired)
            if pointers := services.table.query(partition, after=order.id, descending=True, limit=_READ_AT_ONCE):
                return [pointer.body for pointer in pointers]
    return []


def _complete(services: Services, task: Task, found: Stored[ErasureRecord], scope: str) -> None:
    order, workspace_id = found.record, found.record.workspace_id
    withdraw_approvals(services, workspace_id, places=[(namespace_id, scope) for namespace_id in order.namespace_ids])
    compact(services)
    now = services.now()
    facts = {"erasure_id": order.id, "count": order.erased, "commitments": {"scope": order.scope_commitment}}
    approval = {"approval_id": order.approval_id} if order.approval_id else {}
    receipt = new_receipt("memory.erase", workspace_id, order.actor, now, order.namespace_ids, **facts, **approval)
    about = {"erasure_id": order.id, "receipt_id": receipt.id, "receipt_hash": receipt.hash}
    events = [
        event_task("erasure.completed", workspace_id, now, namespace_id=namespace_id, scope=scope, **about)
        for namespace_id in order.namespace_ids
    ]
    done = found.update(scope=None, unpurged=[], receipt_id=receipt.id, completed_at=now)
    # One transaction cannot hold an event for every namespace, and an event twice does less harm than none.
    commit_groups(services.table, [[event] for event in events[_EVENTS_AT_THE_END:]])
    # The last scrub is for the scope's own name, which the order held.
    ending: list[Write] = [done, Delete(task.key), compaction_task(services, workspace_id).put()]
    services.table.transact([*ending, *services.store.receipts.create(receipt), *events[:_EVENTS_AT_THE_END]])
