"""The one gate for text on its way into the store. Every route that stores text comes through `admit`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from counterfoil.access.callers import Caller
from counterfoil.errors import CounterfoilError, OverPlan, Paused
from counterfoil.memories.drafts import Draft
from counterfoil.memories.limits import check_sizes
from counterfoil.services import Services
from counterfoil.storage.items import Write

GUARD_REFUSALS = (OverPlan, Paused)
"""What a route that stores text can answer, beyond what any write can."""


@dataclass(frozen=True)
class Admission:
    verdicts: list[Draft | CounterfoilError]
    """For each draft in order, what may be stored or why nothing may."""
    writes: list[Write] = field(default_factory=list)
    """To be committed with the first of them."""

    def only(self) -> Draft:
        (verdict,) = self.verdicts
        if isinstance(verdict, CounterfoilError):
            raise verdict
        return verdict


def admit(
    services: Services, caller: Caller, drafts: Sequence[Draft | CounterfoilError], approval_id: str | None
) -> Admission:
    """Raises what refuses the whole request. A draft that has already been refused keeps its place and its error."""
    return Admission([_verdict(caller, draft) if isinstance(draft, Draft) else draft for draft in drafts])


def _verdict(caller: Caller, draft: Draft) -> Draft | CounterfoilError:
    try:
        caller.require_scope([draft.namespace], draft.fields.scope)
        check_sizes(draft.fields)
    except CounterfoilError as refusal:
        return refusal
    return draft
