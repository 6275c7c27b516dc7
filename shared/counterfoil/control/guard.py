"""The one gate for text on its way into the store. Every route that stores text comes through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from counterfoil.access.callers import Caller, require_staying
from counterfoil.access.records import Namespace
from counterfoil.control.approvals import Ask, Grant, demand
from counterfoil.control.patterns import Candidate
from counterfoil.control.plans import check_plan
from counterfoil.control.rules import WriteRule, asks_about
from counterfoil.control.sensitive import screen, screened
from counterfoil.errors import CounterfoilError, OverPlan, Paused
from counterfoil.memories.fields import MemoryIn
from counterfoil.memories.limits import check_sizes
from counterfoil.memories.texts import EXCERPT_CHARACTERS
from counterfoil.memories.writing.drafts import Draft
from counterfoil.redaction import Redacted
from counterfoil.services import Services
from counterfoil.storage.items import Write

GUARD_REFUSALS = (OverPlan, Paused)
"""What a route that stores text can answer, beyond what any write can."""

# Some routes count `expires_at` from the time of the request, so that no retry would match.
_SHOWN_FIELDS = MemoryIn.model_fields.keys() - {"namespace", "approval_id", "dedupe", "expires_at"}


@dataclass(frozen=True)
class Admission:
    verdicts: list[Draft | CounterfoilError]
    """For each draft in order, what may be stored or why nothing may."""
    grant: Grant | None = None

    @property
    def writes(self) -> list[Write]:
        """To be committed with a single write. They use up its approval."""
        return self.grant.writes if self.grant else []

    def only(self) -> Draft:
        (verdict,) = self.verdicts
        if isinstance(verdict, CounterfoilError):
            raise verdict
        return verdict


def admit(
    services: Services,
    caller: Caller,
    drafts: Sequence[Draft | CounterfoilError],
    approval_id: str | None,
    *,
    count_later: bool = False,
) -> Admission:
    """Raises what refuses the whole request. A draft that has already been refused keeps its place and its error.

    With `count_later` the writes are left owing in `caller.rates`, and `plan_add` settles them beside its first read.
    """
    admission = _admit(services, caller, drafts, approval_id, "memory.write", None)
    if not count_later:
        caller.rates.settle()
    return admission


def admit_edit(
    services: Services,
    caller: Caller,
    memory_id: str,
    draft: Draft,
    approval_id: str | None,
    action: str = "memory.update",
) -> Admission:
    """`draft` is the whole memory as it would be afterwards. It takes no more room in the plan."""
    admission = _admit(services, caller, [draft], approval_id, action, memory_id)
    caller.rates.settle()
    return admission


def admit_text(caller: Caller, namespace: Namespace, field: str, text: str) -> Redacted[str]:
    """For a reason or a replacement. These come with deletes, which no pause, plan or rule may block."""
    result = screen(caller.workspace, namespace, {field: text})
    return Redacted(result.value[field], result.kinds)


def check_not_paused(caller: Caller) -> None:
    if caller.workspace.paused:
        raise Paused("tenant_paused", "This workspace is paused, so nothing was written. Only an owner can resume it.")


def _admit(
    services: Services,
    caller: Caller,
    drafts: Sequence[Draft | CounterfoilError],
    approval_id: str | None,
    action: str,
    edited_id: str | None,
) -> Admission:
    check_not_paused(caller)
    rules = [WriteRule.model_validate(rule) for rule in caller.workspace.write_rules]
    judged = [_judge(caller, rules, draft) for draft in drafts]
    verdicts = [verdict for verdict, _ in judged]
    admitted = [(verdict, asked) for verdict, asked in judged if isinstance(verdict, Draft)]

    def check_room() -> None:
        # A request that resumes was let in whole the first time, and its own half now counts against it.
        if not (caller.once and caller.once.earlier):
            check_plan(services, caller, actions=len(admitted), memories=0 if edited_id else len(admitted))

    grant = None
    if any(asked for _, asked in admitted):
        reference = approval_id or next(filter(None, (draft.fields.approval_id for draft, _ in admitted)), None)
        if reference is None:
            # Nobody is asked about a write that would be refused anyway.
            check_room()
            caller.rates.settle()
        grant = demand(services, caller, _ask(caller, admitted, action, edited_id), reference)
        verdicts = [replace(each, approval_id=grant.id) if isinstance(each, Draft) else each for each in verdicts]
    if not (grant and grant.is_claimed):
        check_room()
    caller.rates.owe(writes=len(admitted))
    return Admission(verdicts, grant)


def _judge(
    caller: Caller, rules: Sequence[WriteRule], draft: Draft | CounterfoilError
) -> tuple[Draft | CounterfoilError, bool]:
    """The verdict, and whether a rule asks about it."""
    if isinstance(draft, CounterfoilError):
        return draft, False
    try:
        require_staying(draft.namespace)
        caller.require_scope([draft.namespace], draft.fields.scope)
        check_sizes(draft.fields)
        clean = screened(caller.workspace, draft)
        forms = [draft, clean] if clean.redacted else [draft]
        return clean, asks_about(rules, [Candidate.of_draft(caller, form) for form in forms])
    except CounterfoilError as refusal:
        return refusal, False


def _ask(caller: Caller, admitted: Sequence[tuple[Draft, bool]], action: str, edited_id: str | None) -> Ask:
    subject: dict[str, Any] = {
        "agent_id": caller.provenance.agent_id,
        "memories": [
            draft.fields.model_dump(mode="json", include=_SHOWN_FIELDS, exclude_none=True)
            | {"namespace_id": draft.namespace.id, "speaker": draft.speaker, "matched_rule": asked}
            for draft, asked in admitted
        ],
    }
    summary = "Add a memory" if len(admitted) == 1 else f"Add {len(admitted)} memories"
    if edited_id:
        subject["memory_ids"] = [edited_id]
        summary = f"{action.removeprefix('memory.').capitalize()} a memory"
    return Ask(
        action,
        summary,
        subject,
        places={(draft.namespace.id, draft.fields.scope) for draft, _ in admitted},
        memory_ids=[edited_id] if edited_id else [],
        excerpt=next(draft.fields.content[:EXCERPT_CHARACTERS] for draft, asked in admitted if asked),
    )
