"""Review approvals: list and read them, and record a person's decision."""

import json
from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from counterfoil.domain.errors import Conflict, NotFound, Unavailable
from counterfoil.domain.memories import excerpt_of
from counterfoil.domain.principal import Principal, Provenance
from counterfoil.domain.receipts import new_receipt
from counterfoil.domain.schemas import Page, QueryParams, ResponseBody
from counterfoil.features.context import RequestContext
from counterfoil.storage.approvals import ApprovalRecord, Status
from counterfoil.storage.pagination import Cursor, decode_cursor, paginate
from counterfoil.storage.repository import Stored
from counterfoil.storage.unit_of_work import Writes, retry_on_conflict


class ApprovalQuery(QueryParams):
    status: Status | None = None
    cursor: Cursor = None
    limit: int = Field(default=25, ge=1, le=100)


class ApprovalSummary(ResponseBody):
    id: str
    action: str
    summary: str
    status: Status
    excerpt: str | None = Field(description="The start of the text that is asked about. Null once it has closed.")
    requested_by: Provenance
    namespace_ids: list[str]
    request_receipt_id: str
    receipt_id: str | None = Field(description="The receipt of the decision.")
    decided_by: str | None
    decided_at: datetime | None
    created_at: datetime
    expires_at: datetime


class NamedMemory(ResponseBody):
    id: str
    namespace_id: str
    scope: str | None
    excerpt: str


class Approval(ApprovalSummary):
    subject: dict[str, Any] | None = Field(description="Exactly what is asked. Null once it has closed.")
    subject_salt: str | None = Field(description="Opens the commitment to `subject` in the request's receipt.")
    memories: list[NamedMemory] = Field(description="For a person: the subject's `memory_ids`, as they are now.")


class ApprovalList(Page[ApprovalSummary]):
    pass


class Decision(ResponseBody):
    id: str
    status: Status
    receipt_id: str


def list_approvals(ctx: RequestContext, query: ApprovalQuery) -> ApprovalList:
    now = ctx.now()

    def row_of(stored: Stored[ApprovalRecord]) -> ApprovalSummary | None:
        approval = stored.record
        wanted = _may_see(ctx.principal, approval) and query.status in (None, approval.status_at(now))
        return ApprovalSummary(**_summary_fields(approval, now)) if wanted else None

    approvals = ctx.store.approvals.scan(ctx.workspace_id, decode_cursor("approvals", query.cursor))
    return ApprovalList(**dict(paginate("approvals", approvals, query.limit, row_of)))


def get_approval(ctx: RequestContext, approval_id: str) -> Approval:
    """Return an approval, with its subject while it is open."""
    approval, now = _get_visible(ctx, approval_id).record, ctx.now()
    if not approval.is_open(now):
        return Approval(**_summary_fields(approval, now), subject=None, subject_salt=None, memories=[])
    text = ctx.store.approvals.subject(approval)
    if text is None:
        raise Unavailable("storage_unavailable", "The approval's text could not be read. It may just have closed.")
    subject = json.loads(text)
    memory_ids = [] if ctx.principal.key else subject.get("memory_ids", [])
    memories = [
        NamedMemory(id=memory.id, namespace_id=memory.namespace_id, scope=memory.scope, excerpt=excerpt_of(memory))
        for memory in (
            stored.record for stored in ctx.store.memories.get_many(approval.workspace_id, memory_ids).values()
        )
        if memory.namespace_id in approval.namespace_ids
    ]
    return Approval(**_summary_fields(approval, now), subject=subject, subject_salt=approval.salt, memories=memories)


def decide(ctx: RequestContext, approval_id: str, verdict: Literal["approve", "deny"]) -> Decision:
    """Approve or deny. Repeating a decision changes nothing, and an approval can be denied until it is used."""
    status: Status = "approved" if verdict == "approve" else "denied"

    def attempt() -> Decision:
        approval, now = _get_visible(ctx, approval_id), ctx.now()
        record = approval.record
        current = record.status_at(now)
        if current == status and record.receipt_id:
            return Decision(id=record.id, status=status, receipt_id=record.receipt_id)
        if current not in ("pending", "approved"):
            raise Conflict("approval_closed", f"It is too late to decide: the approval is {current}.", status=current)
        details = {"approval_id": record.id, "asked": record.action, "request_receipt_id": record.request_receipt_id}
        receipt = new_receipt(
            f"approval.{verdict}", record.workspace_id, ctx.principal.provenance, now, record.namespace_ids, **details
        )
        decided = {"receipt_id": receipt.id, "decided_by": ctx.principal.person.id, "decided_at": now}
        change: Writes
        if verdict == "approve":
            change = approval.update(status=status, **decided)
        else:
            change = ctx.store.approvals.close(approval, status, now, **decided)
        ctx.commit(change, ctx.store.receipts.create(receipt), ctx.mark_applied())
        return Decision(id=record.id, status=status, receipt_id=receipt.id)

    return retry_on_conflict(attempt)


def _may_see(principal: Principal, approval: ApprovalRecord) -> bool:
    return principal.key is None or principal.key.id == approval.asker_id


def _get_visible(ctx: RequestContext, approval_id: str) -> Stored[ApprovalRecord]:
    approval = ctx.store.approvals.get(ctx.workspace_id, approval_id)
    if approval is None or not _may_see(ctx.principal, approval.record):
        raise NotFound("approval_not_found", "There is no approval with that id.")
    return approval


def _summary_fields(approval: ApprovalRecord, now: datetime) -> dict[str, Any]:
    shown = {name: getattr(approval, name) for name in ApprovalSummary.model_fields}
    return shown | {"status": approval.status_at(now), "excerpt": approval.excerpt if approval.is_open(now) else None}
