"""Asking a person before an action, using the answer once, and taking the question back."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

from counterfoil.domain.errors import Conflict, translate_outage
from counterfoil.domain.ids import digest, ordered_id
from counterfoil.domain.receipts import Receipt, commitments, new_receipt, new_salt
from counterfoil.domain.schemas import compact_json
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.identity.agents import register_new_agent
from counterfoil.ports.table import ConditionFailed, Delete, Expect, Write
from counterfoil.storage.approvals import ApprovalRecord, Hold, Status, blob_name, closing, place
from counterfoil.storage.memories import COMMITTED_WITHIN
from counterfoil.storage.outbox import Task, event_task, new_task
from counterfoil.storage.repository import Stored, load, scan_partition
from counterfoil.storage.unit_of_work import retry_on_conflict

_MAX_INLINE_BYTES = 8192
_WHY_CLOSED = {
    "used": "has been used",
    "denied": "was denied",
    "expired": "has expired",
    "withdrawn": "was withdrawn, because what it was about has been erased",
}


@dataclass(frozen=True)
class ApprovalRequest:
    action: str
    summary: str
    """One line for a person. It is kept for good, so it holds nothing that a user wrote."""
    subject: dict[str, Any]
    """Exactly what is asked, as JSON. A person sees it, and only an equal one can use the approval."""
    places: Collection[tuple[str, str | None]]
    """The namespace ids and scopes that it touches."""
    memory_ids: Sequence[str] = ()
    """The memories whose text it holds."""
    excerpt: str | None = None

    @cached_property
    def text(self) -> str:
        return compact_json(self.subject)


@dataclass(frozen=True)
class Grant:
    """An approval that covers the request. Commit `writes` with the action, or else `claiming` and later `finish`."""

    approval: Stored[ApprovalRecord]
    now: datetime

    @property
    def id(self) -> str:
        """Also the seed for the ids of claimed work."""
        return self.approval.record.id

    @property
    def is_claimed(self) -> bool:
        return self.approval.record.status == "in_use"

    @property
    def writes(self) -> list[Write]:
        """Use it up. They fail their transaction if another request has."""
        return closing(self.approval, "used", self.now)

    @property
    def claiming(self) -> list[Write]:
        return [] if self.is_claimed else [self.approval.update(status="in_use")]


def require_approval(ctx: RequestContext, ask: ApprovalRequest, reference: str | None) -> Grant:
    """`reference` is an approval's id or its receipt's. Without one, this asks and raises `approval_required`."""
    fingerprint = digest(ctx.principal.identity.id, ask.action, ask.text)
    with translate_outage("approval_unavailable", "The approval could not be filed or read. Nothing was written."):
        if reference is None:
            register_new_agent(ctx)  # So that whoever decides is shown its name.
            raise _required(retry_on_conflict(partial(_file, ctx, ask, fingerprint)))
        approval = _referred_to(ctx.services, ctx.workspace_id, reference)
    if approval is None or approval.record.asker_id != ctx.principal.identity.id:
        raise Conflict("approval_unknown", "This caller has no such approval. Send the request without one, to ask.")
    record, now = approval.record, ctx.now()
    if not record.is_open(now):
        status = record.status_at(now)
        if status == "used" and ctx.idempotency:
            ctx.idempotency.require_unchanged()  # A twin of this request may have just used it, and left its answer.
        message = f"The approval {_WHY_CLOSED[status]}. Send the request without it, to ask again."
        raise Conflict(f"approval_{status}", message, approval_id=record.id)
    if record.fingerprint != fingerprint:
        message = "The approval covers another request, and is still good for that one."
        raise Conflict("approval_mismatch", message, approval_id=record.id)
    if record.status == "pending":
        raise _required(record)
    return Grant(approval, now)


def close_approval(services: Services, workspace_id: str, approval_id: str, status: Status = "used") -> None:
    """Closes an approval if it has not closed yet, and deletes its blob."""

    def attempt() -> None:
        approval = load(services.table, ApprovalRecord, ApprovalRecord.key_for(workspace_id, approval_id))
        if approval and approval.record.fingerprint:
            ended = "used" if approval.record.status == "in_use" else status
            services.table.transact(closing(approval, ended, services.now()))

    retry_on_conflict(attempt)
    services.blobs.delete(blob_name(workspace_id, approval_id))
    services.table.transact([Delete(Hold.key_for(workspace_id, approval_id))])


def withdraw_approvals(
    services: Services,
    workspace_id: str,
    *,
    places: Iterable[tuple[str, str | None]] = (),
    memory_ids: Iterable[str] = (),
) -> None:
    """Closes and blanks every approval that holds text of these namespace ids and scopes, or of these memories."""
    erased = {*(place(*each) for each in places), *memory_ids}
    for hold in map(Hold.of, scan_partition(services.table, Hold.partition_of(workspace_id))):
        # A closed approval no longer says whose text is in its blob, so that goes too.
        if hold.name == hold.approval_id or not erased.isdisjoint([*hold.places, *hold.memory_ids]):
            close_approval(services, workspace_id, hold.approval_id, "withdrawn")


def _referred_to(services: Services, workspace_id: str, reference: str) -> Stored[ApprovalRecord] | None:
    table = services.table
    if approval := load(table, ApprovalRecord, ApprovalRecord.key_for(workspace_id, reference)):
        return approval
    receipt = load(table, Receipt, Receipt.key_for(workspace_id, reference))
    if receipt is None or not receipt.record.action.startswith("approval."):
        return None
    return load(table, ApprovalRecord, ApprovalRecord.key_for(workspace_id, receipt.record.body["approval_id"]))


def _required(approval: ApprovalRecord) -> Conflict:
    state = "A person has been asked" if approval.status == "pending" else "A person has approved"
    return Conflict(
        "approval_required",
        f"This needs an owner's or admin's approval. {state}; once approved, repeat the request with its id.",
        approval_id=approval.id,
        status=approval.status,
        expires_at=approval.expires_at,
    )


def _file(ctx: RequestContext, ask: ApprovalRequest, fingerprint: str) -> ApprovalRecord:
    table, workspace_id, now = ctx.services.table, ctx.workspace_id, ctx.now()
    if hold := load(table, Hold, Hold.key_for(workspace_id, fingerprint)):
        earlier = _referred_to(ctx.services, workspace_id, hold.record.approval_id)
        if earlier and earlier.record.is_open(now):
            return earlier.record
        close_approval(ctx.services, workspace_id, hold.record.approval_id, "expired")

    approval, writes = _new_approval(ctx, ask, fingerprint)
    if approval.subject is not None:
        table.transact([approval.expiry.put(), *writes])
        return approval
    # The task goes first, so that the blob is deleted even if the rest is never committed.
    clearing = new_task("approval", workspace_id, now + COMMITTED_WITHIN, approval_id=approval.id)
    table.transact([clearing.put()])
    ctx.services.blobs.put(blob_name(workspace_id, approval.id), ask.text.encode())
    try:
        table.transact([Delete(clearing.key, Expect.PRESENT), approval.expiry.put(), *writes])
    except ConditionFailed:
        ctx.services.blobs.delete(blob_name(workspace_id, approval.id))
        raise
    return approval


def _new_approval(ctx: RequestContext, ask: ApprovalRequest, fingerprint: str) -> tuple[ApprovalRecord, list[Write]]:
    workspace_id, now, approval_id, salt = ctx.workspace_id, ctx.now(), ordered_id(), new_salt()
    namespace_ids = sorted({namespace_id for namespace_id, _ in ask.places})
    facts = {"approval_id": approval_id, "asked": ask.action, "commitments": commitments(salt, subject=ask.text)}
    receipt = new_receipt("approval.request", workspace_id, ctx.principal.provenance, now, namespace_ids, **facts)
    approval = ApprovalRecord(
        id=approval_id,
        workspace_id=workspace_id,
        action=ask.action,
        summary=ask.summary,
        asker_id=ctx.principal.identity.id,
        requested_by=ctx.principal.provenance.without_run(),
        namespace_ids=namespace_ids,
        request_receipt_id=receipt.id,
        created_at=now,
        expires_at=now + timedelta(hours=ctx.services.settings.approval_hours),
        fingerprint=fingerprint,
        salt=salt,
        excerpt=ask.excerpt,
        subject=ask.text if len(ask.text.encode()) <= _MAX_INLINE_BYTES else None,
    )
    hold = Hold(
        workspace_id=workspace_id,
        name=fingerprint,
        approval_id=approval_id,
        places=sorted({place(*each) for each in ask.places}),
        memory_ids=list(ask.memory_ids),
    )
    scopes = {scope for _, scope in ask.places}
    event = event_task(
        "approval.requested",
        workspace_id,
        now,
        namespace_id=next(iter(namespace_ids), ctx.principal.workspace.default_namespace_id),
        scope=next(iter(scopes)) if len(scopes) == 1 else None,
        agent_id=ctx.principal.provenance.agent_id,
        approval_id=approval_id,
        action=ask.action,
        receipt_id=receipt.id,
        receipt_hash=receipt.hash,
    )
    return approval, [approval.create(), hold.create(), event, *ctx.store.receipts.create(receipt)]


def run_approval_tasks(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        close_approval(services, task.workspace_id, task.subject["approval_id"], "expired")
        services.table.transact([Delete(task.key)])
