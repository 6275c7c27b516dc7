"""Adding many memories in order. That takes several transactions, so a retry picks up where the last one stopped."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from counterfoil.domain.drafts import Draft, MemoryIn, draft_or_error
from counterfoil.domain.errors import Conflict, CounterfoilError
from counterfoil.domain.ids import derived_id, random_id
from counterfoil.domain.receipts import Receipt
from counterfoil.domain.schemas import Failure, Label, RequestBody, ResponseBody, invalid_request
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.approvals import close_approval
from counterfoil.features.governance.write_policy import check_write
from counterfoil.features.memories.add import IdTaken, Plan, accepted_earlier, commit_plans, give_up, plan_add
from counterfoil.features.memories.schemas import MemoryAccepted
from counterfoil.storage.memories import load_memories
from counterfoil.storage.unit_of_work import retry_on_conflict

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


OrError = WrapValidator(_keep_refusal)
"""Leaves an `Invalid` in a wrong item's place, so that the other items go ahead."""


class BatchIn(RequestBody):
    memories: list[Annotated[MemoryIn, OrError]] = Field(min_length=1, max_length=MAX_BATCH)
    approval_id: Label | None = None


class BatchAccepted(ResponseBody):
    data: list[MemoryAccepted | Failure] = Field(description="One for each memory sent, in order.")


def add_batch(ctx: RequestContext, batch: BatchIn) -> BatchAccepted:
    return add_drafts(ctx, [draft_or_error(ctx.principal, each) for each in batch.memories], batch.approval_id)


def add_drafts(
    ctx: RequestContext, drafts: Sequence[Draft | CounterfoilError], approval_id: str | None
) -> BatchAccepted:
    def attempt() -> BatchAccepted:
        if first := ctx.saved_response(BatchAccepted):
            return first
        admission = check_write(ctx, drafts, approval_id)
        admitted = [verdict for verdict in admission.verdicts if isinstance(verdict, Draft)]
        resumes = bool(ctx.idempotency and ctx.idempotency.previous) or bool(
            admission.grant and admission.grant.is_claimed
        )
        seed = ctx.idempotency.claim() if ctx.idempotency else random_id()
        if grant := admission.grant:
            seed = grant.id
            if not grant.is_claimed:
                ctx.commit(grant.claiming)
        stored = iter(_store(ctx, admitted, seed, resumes))
        answer = BatchAccepted(
            data=[next(stored) if isinstance(each, Draft) else Failure.of(each) for each in admission.verdicts]
        )
        answer = ctx.idempotency.complete(answer) if ctx.idempotency else answer
        if grant:
            close_approval(ctx.services, ctx.workspace_id, grant.id)
        return answer

    return retry_on_conflict(attempt)


def _store(
    ctx: RequestContext,
    drafts: Sequence[Draft],
    seed: str,
    resumes: bool,
) -> list[MemoryAccepted | Failure]:
    waiting = [(derived_id(seed, str(place)), draft) for place, draft in enumerate(drafts)]
    accepted: list[MemoryAccepted | Failure] = []
    while len(accepted) < len(waiting):
        some = waiting[len(accepted) : len(accepted) + _PLANNED_AT_ONCE]
        accepted += retry_on_conflict(partial(_store_some, ctx, some, resumes))
    return accepted


def _store_some(
    ctx: RequestContext, drafts: Sequence[tuple[str, Draft]], resumes: bool
) -> list[MemoryAccepted | Failure]:
    """Commits as many as fit one transaction. A draft that meets an earlier one, as a twin does, must wait."""
    done_before = ctx.store.memories.get_many(ctx.workspace_id, [memory_id for memory_id, _ in drafts])
    transaction = ctx.store.unit_of_work()
    plans: list[Plan] = []
    for memory_id, draft in drafts:
        if earlier := done_before.get(memory_id):
            plan = Plan(accepted_earlier(ctx.services, earlier.record, duplicate=False).naming(draft.redacted))
        else:
            try:
                if resumes:
                    _refuse_if_erased(ctx, memory_id)
                plan = plan_add(ctx, draft, memory_id)
            except (IdTaken, ErasedMeanwhile) as refusal:
                if plans:
                    break
                return [Failure.of(refusal)]
        if not transaction.try_add(plan.writes):
            give_up(ctx.services, [plan])
            break
        plans.append(plan)
        if draft.fields.semantic_key:
            # It may retire a memory that a later draft would otherwise be taken for a duplicate of.
            break
    commit_plans(ctx.services, plans, transaction.writes)
    return [plan.accepted for plan in plans]


def _refuse_if_erased(ctx: RequestContext, memory_id: str) -> None:
    """For an id that had no memory a moment ago. Another try of the request may have stored it since."""
    table, workspace_id = ctx.services.table, ctx.workspace_id
    has_receipts = table.query(Receipt.memory_partition(workspace_id, memory_id), limit=1)
    if has_receipts and not load_memories(table, workspace_id, [memory_id]):
        raise ErasedMeanwhile
