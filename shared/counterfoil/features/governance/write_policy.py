"""The one gate for text on its way into the store. Every route that stores text comes through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from counterfoil.common.observability import timed
from counterfoil.domain.drafts import Draft, MemoryIn, check_sizes
from counterfoil.domain.errors import CounterfoilError, Forbidden, Invalid, OverPlan, Paused, TooLarge
from counterfoil.domain.identity import NamespaceRecord, SensitiveMode, WorkspaceRecord
from counterfoil.domain.memories import EXCERPT_CHARACTERS
from counterfoil.domain.patterns import PatternSubject, WriteRule
from counterfoil.domain.principal import Principal, require_not_deleting
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.approvals import ApprovalRequest, Grant, require_approval
from counterfoil.features.quotas.plans import check_plan
from counterfoil.ports.table import Write
from counterfoil.redaction import KINDS, Kind, Redacted

WRITE_POLICY_ERRORS = (OverPlan, Paused)
"""What a route that stores text can answer, beyond what any write can."""
# Some routes count `expires_at` from the time of the request, so that no retry would match.
_SHOWN_FIELDS = MemoryIn.model_fields.keys() - {"namespace", "approval_id", "dedupe", "expires_at"}
# The lengths that an import accepts, so that what is stored can always be exported and taken back.
_LONGEST = {"source": 2048, "speaker": 512}


@dataclass(frozen=True)
class PolicyDecision:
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


def check_write(
    ctx: RequestContext,
    drafts: Sequence[Draft | CounterfoilError],
    approval_id: str | None,
    *,
    count_later: bool = False,
) -> PolicyDecision:
    """Raises what refuses the whole request. A draft that has already been refused keeps its place and its error.

    With `count_later` the rate limit is left for `plan_add` to enforce, along with its first read.
    """
    admission = _admit(ctx, drafts, approval_id, "memory.write", None)
    if not count_later:
        ctx.rate_limiter.enforce()
    return admission


def check_edit(
    ctx: RequestContext,
    memory_id: str,
    draft: Draft,
    approval_id: str | None,
    action: str = "memory.update",
) -> PolicyDecision:
    """`draft` is the whole memory as it would be afterwards. It takes no more room in the plan."""
    admission = _admit(ctx, [draft], approval_id, action, memory_id)
    ctx.rate_limiter.enforce()
    return admission


def screen_text(principal: Principal, namespace: NamespaceRecord, field: str, text: str) -> Redacted[str]:
    """For a reason or a replacement. These come with deletes, which no pause, plan or rule may block."""
    result = screen_fields(principal.workspace, namespace, {field: text})
    return Redacted(result.value[field], result.kinds)


def check_not_paused(principal: Principal) -> None:
    if principal.workspace.paused:
        raise Paused("tenant_paused", "This workspace is paused, so nothing was written. Only an owner can resume it.")


def _admit(
    ctx: RequestContext,
    drafts: Sequence[Draft | CounterfoilError],
    approval_id: str | None,
    action: str,
    edited_id: str | None,
) -> PolicyDecision:
    check_not_paused(ctx.principal)
    rules = [WriteRule.model_validate(rule) for rule in ctx.principal.workspace.write_rules]
    judged = [_judge(ctx.principal, rules, draft) for draft in drafts]
    verdicts = [verdict for verdict, _ in judged]
    admitted = [(verdict, asked) for verdict, asked in judged if isinstance(verdict, Draft)]

    def check_room() -> None:
        # A request that resumes was let in whole the first time, and its own half now counts against it.
        if not (ctx.idempotency and ctx.idempotency.previous):
            check_plan(ctx, actions=len(admitted), memories=0 if edited_id else len(admitted))

    grant = None
    if any(asked for _, asked in admitted):
        reference = approval_id or next(filter(None, (draft.fields.approval_id for draft, _ in admitted)), None)
        if reference is None:
            # Nobody is asked about a write that would be refused anyway.
            check_room()
            ctx.rate_limiter.enforce()
        grant = require_approval(ctx, _ask(ctx.principal, admitted, action, edited_id), reference)
        verdicts = [replace(each, approval_id=grant.id) if isinstance(each, Draft) else each for each in verdicts]
    if not (grant and grant.is_claimed):
        check_room()
    ctx.rate_limiter.add_cost(writes=len(admitted))
    return PolicyDecision(verdicts, grant)


def _judge(
    principal: Principal, rules: Sequence[WriteRule], draft: Draft | CounterfoilError
) -> tuple[Draft | CounterfoilError, bool]:
    """The verdict, and whether a rule asks about it."""
    if isinstance(draft, CounterfoilError):
        return draft, False
    try:
        require_not_deleting(draft.namespace)
        principal.require_scope([draft.namespace], draft.fields.scope)
        check_sizes(draft.fields)
        clean = screen_draft(principal.workspace, draft)
        forms = [draft, clean] if clean.redacted else [draft]
        return clean, asks_about(rules, [PatternSubject.of_draft(principal, form) for form in forms])
    except CounterfoilError as refusal:
        return refusal, False


def _ask(
    principal: Principal, admitted: Sequence[tuple[Draft, bool]], action: str, edited_id: str | None
) -> ApprovalRequest:
    subject: dict[str, Any] = {
        "agent_id": principal.provenance.agent_id,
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
    return ApprovalRequest(
        action,
        summary,
        subject,
        places={(draft.namespace.id, draft.fields.scope) for draft, _ in admitted},
        memory_ids=[edited_id] if edited_id else [],
        excerpt=next(draft.fields.content[:EXCERPT_CHARACTERS] for draft, asked in admitted if asked),
    )


def asks_about(rules: Sequence[WriteRule], forms: Sequence[PatternSubject]) -> bool:
    """Whether a rule asks about any of these forms of one draft. Raises if a rule denies one, whatever their order."""
    matched = {number: rule.action for number, rule in enumerate(rules) if any(map(rule.match.matches, forms))}
    for number, action in matched.items():
        if action == "deny":
            raise Forbidden("write_denied", "A write rule of this workspace refuses this memory.", rule=number)
    return bool(matched)


def modes_in(workspace: WorkspaceRecord, namespace: NamespaceRecord) -> dict[Kind, SensitiveMode]:
    override = namespace.sensitive_data
    if isinstance(override, dict):
        return {kind: override.get(kind, workspace.sensitive_data) for kind in KINDS}
    return dict.fromkeys(KINDS, override or workspace.sensitive_data)


def screen_fields(
    workspace: WorkspaceRecord, namespace: NamespaceRecord, values: Mapping[str, Any]
) -> Redacted[dict[str, Any]]:
    """Each field's text or JSON as it may be stored. Raises `content_rejected`, without repeating what it found."""
    from counterfoil.redaction.metadata import redact_json

    modes = modes_in(workspace, namespace)
    sought = [kind for kind, mode in modes.items() if mode != "keep"]
    with timed("redaction"):
        results = {field: redact_json(value, sought) for field, value in values.items() if value and sought}
    for field, result in results.items():
        if rejected := [kind for kind in result.kinds if modes[kind] == "reject"]:
            message = f"{field}: holds sensitive data ({', '.join(rejected)}), which this workspace refuses to store"
            raise Invalid("content_rejected", message, field=field, kinds=rejected)
    found = {kind for result in results.values() for kind in result.kinds}
    return Redacted({**values, **{field: result.value for field, result in results.items()}}, tuple(sorted(found)))


def screen_draft(workspace: WorkspaceRecord, draft: Draft) -> Draft:
    given = {field: getattr(draft.fields, field) for field in ("content", "metadata", "provenance", "source")}
    result = screen_fields(workspace, draft.namespace, given | {"speaker": draft.speaker})
    if not result.kinds:
        return draft
    fields = draft.fields.model_copy(update={field: result.value[field] for field in given})
    try:
        check_sizes(fields)
        _check_lengths(result.value)
    except TooLarge as refusal:
        raise TooLarge(refusal.code, f"{refusal.message}, once redacted", **refusal.details) from None
    return replace(draft, fields=fields, speaker=result.value["speaker"], redacted=result.kinds)


def _check_lengths(values: Mapping[str, Any]) -> None:
    for field, limit in _LONGEST.items():
        if len(values[field] or "") > limit:
            raise TooLarge("metadata_too_large", f"{field}: is over the limit of {limit} characters", field=field)
