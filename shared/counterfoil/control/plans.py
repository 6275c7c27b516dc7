"""Plan limits. Requests that are in flight together may pass one by their own size."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from counterfoil.access.callers import Caller
from counterfoil.access.records import Workspace
from counterfoil.control.meters import Meter
from counterfoil.control.policies import Limits
from counterfoil.errors import OverPlan, outage_documented_as
from counterfoil.services import Services

_REFUSALS = {
    "monthly_actions": ("plan_action_limit", "actions this month", "Wait for next month"),
    "stored_memories": ("plan_memory_limit", "stored memories", "Delete some"),
}

_had_limits: set[str] = set()
"""Only a hint of whose meter is worth reading early. The workspace's own item decides."""


def beside_meter(services: Services, workspace_id: str, authenticate: Callable[[], Caller]) -> Caller:
    """The caller, with the meter read in the same round trip if the workspace had limits when last seen."""
    if workspace_id in _had_limits:
        results: list[Any] = services.together(authenticate, lambda: _read_meter(services, workspace_id))
        caller: Caller = replace(results[0], meter=results[1])
    else:
        caller = authenticate()
    if _has_limits(caller.workspace):
        _had_limits.add(workspace_id)
    else:
        _had_limits.discard(workspace_id)
    return caller


def check_plan(services: Services, caller: Caller, *, actions: int, memories: int) -> None:
    workspace = caller.workspace
    if not _has_limits(workspace):
        return
    limits = workspace.limits.within(workspace.operator_limits)
    meter = caller.meter or _read_meter(services, workspace.id)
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


def _has_limits(workspace: Workspace) -> bool:
    return workspace.limits != Limits() or workspace.operator_limits != Limits()


def _read_meter(services: Services, workspace_id: str) -> Meter:
    now = services.now()
    with outage_documented_as("meter_unavailable", "The plan meter could not be read. Nothing was written."):
        return Meter.of(services.table.get_many(Meter.keys(workspace_id, now)), workspace_id, now)
