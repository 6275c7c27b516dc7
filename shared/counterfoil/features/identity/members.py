"""The people of a workspace, and their roles."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import Field

from counterfoil.domain.errors import Conflict, NotFound
from counterfoil.domain.identity import MemberRecord, Role, Token, workspace_partition
from counterfoil.domain.ids import random_id
from counterfoil.domain.principal import Permission, Principal, Provenance, authorize
from counterfoil.domain.receipts import Receipt, new_receipt
from counterfoil.domain.schemas import Page, RequestBody, ResponseBody
from counterfoil.features.context import RequestContext, Services, commit_with_receipt
from counterfoil.features.identity.sessions import LINK_LIFETIME, Email, invitation_link, issue_invitation
from counterfoil.ports.table import Delete, Expect, Put, Write
from counterfoil.storage.pagination import PageQuery, decode_cursor, paginate
from counterfoil.storage.repository import Stored, load, scan_partition, stored
from counterfoil.storage.unit_of_work import retry_on_conflict


class InvitationIn(RequestBody):
    email: Email
    role: Role = "member"


class MemberPatch(RequestBody):
    role: Role


class Member(ResponseBody):
    id: str
    email: str
    role: Role
    status: Literal["invited", "active"]
    created_at: datetime

    @classmethod
    def of(cls, member: MemberRecord) -> "Member":
        return cls(**dict(member), status="invited" if member.invited else "active")


class MemberChanged(Member):
    receipt_id: str


class Invitation(MemberChanged):
    link: str = Field(description="Shown only this once, and good for one use. Pass it on yourself.")
    invite_token: str = Field(description="The token in the link, for `POST /v1/session`.")
    expires_at: datetime


class MemberList(Page[Member]):
    pass


class MemberRemoved(ResponseBody):
    id: str
    deleted: bool = True
    receipt_id: str


def invite(ctx: RequestContext, request: InvitationIn, base_url: str) -> Invitation:
    """Inviting somebody who has not yet accepted replaces their link."""

    def attempt() -> Invitation:
        now, earlier = ctx.now(), _by_email(ctx.services, ctx.workspace_id, request.email)
        _only_owners_touch_owners(ctx.principal, request.role, earlier.record.role if earlier else None)
        if earlier is None:
            member = MemberRecord(
                id=random_id(), workspace_id=ctx.workspace_id, created_at=now, invited=True, **dict(request)
            )
            writes = [member.create(), Put(member.email_key, member.id, Expect.ABSENT)]
        elif earlier.record.invited:
            member = earlier.record.signed_out_everywhere().changed(role=request.role)
            writes = [earlier.replace(member)]
        else:
            raise Conflict("already_a_member", "Somebody with that email address is a member already.", field="email")
        link = issue_invitation(member, now)
        receipt = _receipt(ctx.services, "member.invite", ctx.principal.provenance, member)
        ctx.commit(writes, link.write, ctx.store.receipts.create(receipt), ctx.mark_applied())
        return Invitation(
            **dict(Member.of(member)),
            link=invitation_link(base_url, link.token.text),
            invite_token=link.token.text,
            expires_at=now + LINK_LIFETIME,
            receipt_id=receipt.id,
        )

    return retry_on_conflict(attempt)


def list_members(ctx: RequestContext, query: PageQuery) -> MemberList:
    after = decode_cursor("members", query.cursor)
    items = scan_partition(ctx.services.table, workspace_partition(ctx.workspace_id), prefix="member#", after=after)
    return MemberList(**dict(paginate("members", items, query.limit, lambda item: Member.of(MemberRecord.of(item)))))


def change_role(ctx: RequestContext, member_id: str, role: Role) -> MemberChanged:
    def attempt() -> MemberChanged:
        if first := ctx.saved_response(MemberChanged):
            return first
        found = _by_id(ctx, member_id)
        _only_owners_touch_owners(ctx.principal, found.record.role, role)
        member = found.record.changed(role=role)
        if member.invited and role == "owner" and found.record.role != "owner":
            # An admin may have made the link, and would become an owner by using it.
            raise Conflict("invitation_pending", "To make somebody an owner before they accept, invite them again.")
        writes = [found.replace(member), *([] if role == "owner" else _an_owner_stays(ctx.services, found.record))]
        receipt = _receipt(ctx.services, "member.update", ctx.principal.provenance, member)
        answer = MemberChanged(**dict(Member.of(member)), receipt_id=receipt.id)
        ctx.commit([*writes, *ctx.store.receipts.create(receipt), *ctx.save_response(answer)])
        return answer

    return retry_on_conflict(attempt)


def remove_member(ctx: RequestContext, member_id: str) -> MemberRemoved:
    """Their sessions and links end with the record, since each use reads it."""

    def attempt() -> MemberRemoved:
        found = _by_id(ctx, member_id)
        _only_owners_touch_owners(ctx.principal, found.record.role)
        writes = [found.delete(), Delete(found.record.email_key), *_an_owner_stays(ctx.services, found.record)]
        receipt_id = _commit(ctx.services, "member.remove", ctx.principal.provenance, found.record, writes)
        return MemberRemoved(id=member_id, receipt_id=receipt_id)

    return retry_on_conflict(attempt)


def reset_password(services: Services, workspace_id: str, email: str) -> Token:
    """For the operator: ends the member's password, sessions and links, and returns a link that sets a new password."""

    def attempt() -> Token:
        found = _by_email(services, workspace_id, email)
        if found is None:
            raise NotFound("member_not_found", "The workspace has no member with that email address.")
        member = found.record.signed_out_everywhere().changed(password_hash=None)
        link = issue_invitation(member, services.now())
        _commit(services, "member.password_reset", Provenance(), member, [found.replace(member), link.write])
        return link.token

    return retry_on_conflict(attempt)


def _owners_of(services: Services, workspace_id: str) -> list[Stored[MemberRecord]]:
    members = map(
        partial(stored, MemberRecord),
        scan_partition(services.table, workspace_partition(workspace_id), prefix="member#"),
    )
    return [each for each in members if each.record.role == "owner" and not each.record.invited]


def _only_owners_touch_owners(principal: Principal, *roles: Role | None) -> None:
    if "owner" in roles:
        authorize(principal, Permission.OWNER)


def _an_owner_stays(services: Services, leaving: MemberRecord) -> list[Write]:
    """A check on another owner, so that two who step down at once cannot both succeed."""
    if leaving.role != "owner" or leaving.invited:
        return []
    other = next((each for each in _owners_of(services, leaving.workspace_id) if each.record.id != leaving.id), None)
    if other is None:
        raise Conflict("last_owner", "A workspace needs an owner. Make somebody else one first.")
    return [other.unchanged()]


def _by_id(ctx: RequestContext, member_id: str) -> Stored[MemberRecord]:
    found = load(ctx.services.table, MemberRecord, MemberRecord.key_for(ctx.workspace_id, member_id))
    if found is None:
        raise NotFound("member_not_found", "There is no member with that id.")
    return found


def _by_email(services: Services, workspace_id: str, email: str) -> Stored[MemberRecord] | None:
    found = services.table.query(MemberRecord.email_partition(email), prefix=workspace_id, limit=1)
    return load(services.table, MemberRecord, MemberRecord.key_for(workspace_id, found[0].body)) if found else None


def _receipt(services: Services, action: str, actor: Provenance, member: MemberRecord) -> Receipt:
    return new_receipt(action, member.workspace_id, actor, services.now(), [], member_id=member.id, role=member.role)


def _commit(services: Services, action: str, actor: Provenance, member: MemberRecord, writes: Sequence[Write]) -> str:
    receipt = _receipt(services, action, actor, member)
    commit_with_receipt(services, [*writes, *services.store.receipts.create(receipt)])
    return receipt.id
