"""Plan limits. Requests that are in flight together may pass one by their own size."""

from counterfoil.access.callers import Caller
from counterfoil.control.meters import Meter
from counterfoil.control.policies import Limits
from counterfoil.errors import OverPlan, outage_as
from counterfoil.services import Services

METER_OUTAGE = ("meter_unavailable", "The plan meter could not be read. Nothing was written.")

_REFUSALS = {
    "monthly_actions": ("plan_action_limit", "actions this month", "Wait for next month"),
    "stored_memories": ("plan_memory_limit", "stored memories", "Delete some"),
}


def check_plan(services: Services, caller: Caller, *, actions: int, memories: int) -> None:
    workspace = caller.workspace
    if workspace.limits == workspace.operator_limits == Limits():
        return
    limits, meter = workspace.limits.within(workspace.operator_limits), _meter(services, caller)
    for name, wanted in (("monthly_actions", actions), ("stored_memories", memories)):
        limit, used = getattr(limits, name), getattr(meter, name)
        if wanted and limit is not None and used + wanted > limit:
            code, noun, remedy = _REFUSALS[name]
            setter = "the operator" if limit == getattr(workspace.operator_limits, name) else "an owner"
            message = (
                f"The workspace is at {used} of its {limit} {noun}, and this needs {wanted} more. Nothing was written."
                f" {remedy}, or ask {setter} to raise `{name}`."
            )
            raise OverPlan(code, message, limit=limit, used=used, needed=wanted)


def _meter(services: Services, caller: Caller) -> Meter:
    if caller.meter:
        return caller.meter
    workspace_id, now = caller.workspace.id, services.now()
    with outage_as(*METER_OUTAGE):
        return Meter.of(services.table.get_many(Meter.keys(workspace_id, now)), workspace_id, now)
