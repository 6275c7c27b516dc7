"""Adding many memories in order. That takes several transactions, so a retry picks up where the last one stopped."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from counterfoil.access.callers import Caller
from counterfoil.control.approvals import finish
from counterfoil.control.guard import admit
from counterfoil.errors import Conflict, CounterfoilError
from counterfoil.ids import derived_id, random_id
from counterfoil.memories.fields import MemoryIn
from counterfoil.memories.reading.views import MemoryAccepted
from counterfoil.memories.store import load_memories
from counterfoil.memories.writing.adding import commit_plans, give_up
from counterfoil.memories.writing.drafts import Draft, draft_or_refusal
from counterfoil.memories.writing.planning import IdTaken, Plan, accepted_earlier, plan_add
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import Receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Failure, Label, invalid_request
from counterfoil.storage.transactions import Transaction, retrying

MAX_BATCH = 100

# About as many memories as one transaction holds.
_PLANNED_AT_ONCE = 12


class ErasedMeanwhile(Conflict):
    def __init__(self) -> None:
        super().__init__("memory_erased", "An earlier try of this request stored it, and it has been erased since.")


def _keep_refusal(given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(given)
    except ValidationError as error:
        return invalid_request(error, "memory")


OrRefusal = WrapValidator(_keep_refusal)
"""Leaves an `Invalid` in a wrong item's place, so that the other items go ahead."""


class BatchIn(Body):
    memories: list[Annotated[MemoryIn, OrRefusal]] = Field(min_length=1, max_length=MAX_BATCH)
    approval_id: Label | None = None


class BatchAccepted(Answer):
    data: list[MemoryAccepted | Failure] = Field(description="One for each memory sent, in order.")


def add_batch(services: Services, caller: Caller, batch: BatchIn) -> BatchAccepted:
    return add_drafts(services, caller, [draft_or_refusal(caller, each) for each in batch.memories], batch.approval_id)


def add_drafts(
    services: Services, caller: Caller, drafts: Sequence[Draft | CounterfoilError], approval_id: str | None
) -> BatchAccepted:
    def attempt() -> BatchAccepted:
        if first := caller.first_answer(BatchAccepted):
            return first
        admission = admit(services, caller, drafts, approval_id)
        admitted = [verdict for verdict in admission.verdicts if isinstance(verdict, Draft)]
        resumes = bool(caller.once and caller.once.earlier) or bool(admission.grant and admission.grant.is_claimed)
        seed = caller.once.claim() if caller.once else random_id()
        if grant := admission.grant:
            seed = grant.id
            if not grant.is_claimed:
                commit_recorded(services, grant.claiming)
        stored = iter(_store(services, caller, admitted, seed, resumes))
        answer = BatchAccepted(
            data=[next(stored) if isinstance(each, Draft) else Failure.of(each) for each in admission.verdicts]
        )
        answer = caller.once.settle(answer) if caller.once else answer
        if grant:
            finish(services, caller.workspace.id, grant.id)
        return answer

    return retrying(attempt)


def _store(
    services: Services,
    caller: Caller,
    drafts: Sequence[Draft],
    seed: str,
    resumes: bool,
) -> list[MemoryAccepted | Failure]:
    waiting = [(derived_id(seed, str(place)), draft) for place, draft in enumerate(drafts)]
    accepted: list[MemoryAccepted | Failure] = []
    while len(accepted) < len(waiting):
        some = waiting[len(accepted) : len(accepted) + _PLANNED_AT_ONCE]
        accepted += retrying(partial(_store_some, services, caller, some, resumes))
    return accepted


def _store_some(
    services: Services, caller: Caller, drafts: Sequence[tuple[str, Draft]], resumes: bool
) -> list[MemoryAccepted | Failure]:
    """Commits as many as fit one transaction. A draft that meets an earlier one, as a twin does, must wait."""
    done_before = load_memories(services.table, caller.workspace.id, [memory_id for memory_id, _ in drafts])
    transaction = Transaction()
    plans: list[Plan] = []
    for memory_id, draft in drafts:
        if earlier := done_before.get(memory_id):
            plan = Plan(accepted_earlier(services, earlier.record, duplicate=False).naming(draft.redacted))
        else:
            try:
                if resumes:
                    _refuse_if_erased(services, caller, memory_id)
                plan = plan_add(services, caller, draft, memory_id)
            except (IdTaken, ErasedMeanwhile) as refusal:
                if plans:
                    break
                return [Failure.of(refusal)]
        if not transaction.take(plan.writes):
            give_up(services, [plan])
            break
        plans.append(plan)
        if draft.fields.semantic_key:
            # It may retire a memory that a later draft would otherwise be taken for a duplicate of.
            break
    commit_plans(services, plans, transaction.writes)
    return [plan.accepted for plan in plans]


def _refuse_if_erased(services: Services, caller: Caller, memory_id: str) -> None:
    """For an id that had no memory a moment ago. Another try of the request may have stored it since."""
    table, workspace_id = services.table, caller.workspace.id
    has_receipts = table.query(Receipt.memory_partition(workspace_id, memory_id), limit=1)
    if has_receipts and not load_memories(table, workspace_id, [memory_id]):
        raise ErasedMeanwhile
