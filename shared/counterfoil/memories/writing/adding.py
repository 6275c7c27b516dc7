"""Adding one memory."""

from collections.abc import Iterable, Sequence

from counterfoil.access.callers import Caller
from counterfoil.control.guard import admit
from counterfoil.ids import random_id
from counterfoil.memories.fields import MemoryIn
from counterfoil.memories.reading.views import MemoryAccepted
from counterfoil.memories.writing.drafts import Draft
from counterfoil.memories.writing.planning import Plan, plan_add
from counterfoil.receipts.recording import commit_recorded
from counterfoil.services import Services
from counterfoil.storage.items import ConditionFailed, Write
from counterfoil.storage.transactions import retrying

# A longer text is counted before it is redacted, so that a flood of them is cheap to refuse.
_COSTLY_TO_SCREEN = 16_384


def add_memory(services: Services, caller: Caller, fields: MemoryIn, *, searchable: bool = False) -> MemoryAccepted:
    """Commits the memory, its duplicate marker, job, receipt and idempotency record in one transaction."""

    def attempt() -> MemoryAccepted:
        if first := caller.first_answer(MemoryAccepted):
            return first
        if len(fields.content) > _COSTLY_TO_SCREEN:
            caller.rates.charge(writes=1)
        draft = Draft(fields, caller.namespace(fields.namespace))
        admission = admit(services, caller, [draft], fields.approval_id, count_later=True)
        plan = plan_add(services, caller, admission.only(), random_id(), searchable=searchable)
        commit_plans(services, [plan], [*plan.writes, *admission.writes, *caller.keeping(plan.accepted)])
        return plan.accepted

    return retrying(attempt)


def commit_plans(services: Services, plans: Sequence[Plan], writes: Sequence[Write]) -> None:
    if not writes:
        return
    try:
        commit_recorded(services, writes)
    except ConditionFailed:
        # Only now is it certain that nothing was written. After an outage the memory may exist and need its blob.
        give_up(services, plans)
        raise


def give_up(services: Services, plans: Iterable[Plan]) -> None:
    for plan in plans:
        if plan.blob:
            services.blobs.delete(plan.blob)
