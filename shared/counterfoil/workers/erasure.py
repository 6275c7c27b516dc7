"""Carries out the erasure of a scope, a transaction at a time. It completes only when no byte is left."""

from collections.abc import Sequence
from functools import partial

from counterfoil.control.approvals import withdraw
from counterfoil.events import announce
from counterfoil.memories.pointers import listing
from counterfoil.memories.removal.erasing import hard_deletions
from counterfoil.memories.removal.purging import remove_remains, scrub, scrub_task
from counterfoil.memories.removal.scope_erasures import ErasureRecord
from counterfoil.memories.store import load_memories
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.storage.items import Delete, Write
from counterfoil.storage.records import Stored, load
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups, retrying
from counterfoil.workers import Worker

_READ_AT_ONCE = 12
_STEPS_PER_TURN = 50
_EVENTS_AT_THE_END = 90


def run(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        for _ in range(_STEPS_PER_TURN):
            if not retrying(partial(_step, services, task)):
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
        remove_remains(services, workspace_id, order.unpurged)
    memory_ids = _next_ids(services, order, scope)
    if not memory_ids:
        _complete(services, task, found, scope)
        return False
    memories = [
        each
        for each in load_memories(table, workspace_id, memory_ids).values()
        if each.record.scope == scope and each.record.namespace_id in order.namespace_ids
    ]
    taken, writes = hard_deletions(memories, order.actor, services.now(), room_for=1, erasure_id=order.id)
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
    withdraw(services, workspace_id, places=[(namespace_id, scope) for namespace_id in order.namespace_ids])
    scrub(services)
    now = services.now()
    facts = {"erasure_id": order.id, "count": order.erased, "commitments": {"scope": order.scope_commitment}}
    approval = {"approval_id": order.approval_id} if order.approval_id else {}
    receipt = new_receipt("memory.erase", workspace_id, order.actor, now, order.namespace_ids, **facts, **approval)
    about = {"erasure_id": order.id, "receipt_id": receipt.id, "receipt_hash": receipt.hash}
    events = [
        announce("erasure.completed", workspace_id, now, namespace_id=namespace_id, scope=scope, **about)
        for namespace_id in order.namespace_ids
    ]
    done = found.update(scope=None, unpurged=[], receipt_id=receipt.id, completed_at=now)
    # One transaction cannot hold an event for every namespace, and an event twice does less harm than none.
    commit_groups(services.table, [[event] for event in events[_EVENTS_AT_THE_END:]])
    # The last scrub is for the scope's own name, which the order held.
    ending: list[Write] = [done, Delete(task.key), scrub_task(services, workspace_id).put()]
    services.table.transact([*ending, *receipt.writes(), *events[:_EVENTS_AT_THE_END]])


WORKER = Worker(run)
