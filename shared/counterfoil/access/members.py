"""The people of a workspace, and their roles."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import Field

from counterfoil.access.callers import Caller, Provenance
from counterfoil.access.permissions import Permission, authorize
from counterfoil.access.records import Member as MemberRecord
from counterfoil.access.records import Role, partition_of
from counterfoil.access.sessions import LINK_LIFETIME, Email, invitation_link, issue_invitation
from counterfoil.access.tokens import Token
from counterfoil.errors import Conflict, NotFound
from counterfoil.ids import random_id
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import Receipt, new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Page
from counterfoil.storage.cursors import PageQuery, page_of, place_of
from counterfoil.storage.items import Delete, Expect, Put, Write
from counterfoil.storage.records import Stored, load, stored, walk
from counterfoil.storage.transactions import retrying


class InvitationIn(Body):
    email: Email
    role: Role = "member"


class MemberPatch(Body):
    role: Role


class Member(Answer):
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


class MemberRemoved(Answer):
    id: str
    deleted: bool = True
    receipt_id: str


def invite(services: Services, caller: Caller, request: InvitationIn, base_url: str) -> Invitation:
    """Inviting somebody who has not yet accepted replaces their link."""

    def attempt() -> Invitation:
        now, earlier = services.now(), _by_email(services, caller.workspace.id, request.email)
        _only_owners_touch_owners(caller, request.role, earlier.record.role if earlier else None)
        if earlier is None:
            member = MemberRecord(
                id=random_id(), workspace_id=caller.workspace.id, created_at=now, invited=True, **dict(request)
            )
            writes = [member.create(), Put(member.email_key, member.id, Expect.ABSENT)]
        elif earlier.record.invited:
            member = earlier.record.signed_out_everywhere().changed(role=request.role)
            writes = [earlier.replace(member)]
        else:
            raise Conflict("already_a_member", "Somebody with that email address is a member already.", field="email")
        link = issue_invitation(member, now)
        return Invitation(
            **dict(Member.of(member)),
            link=invitation_link(base_url, link.token.text),
            invite_token=link.token.text,
            expires_at=now + LINK_LIFETIME,
            receipt_id=_commit(services, "member.invite", caller.provenance, member, [*writes, link.write]),
        )

    return retrying(attempt)


def list_members(services: Services, caller: Caller, query: PageQuery) -> MemberList:
    after = place_of("members", query.cursor)
    items = walk(services.table, partition_of(caller.workspace.id), prefix="member#", after=after)
    return MemberList(**dict(page_of("members", items, query.limit, lambda item: Member.of(MemberRecord.of(item)))))


def change_role(services: Services, caller: Caller, member_id: str, role: Role) -> MemberChanged:
    def attempt() -> MemberChanged:
        if first := caller.first_answer(MemberChanged):
            return first
        found = _by_id(services, caller, member_id)
        _only_owners_touch_owners(caller, found.record.role, role)
        member = found.record.changed(role=role)
        if member.invited and role == "owner" and found.record.role != "owner":
            # An admin may have made the link, and would become an owner by using it.
            raise Conflict("invitation_pending", "To make somebody an owner before they accept, invite them again.")
        writes = [found.replace(member), *([] if role == "owner" else _an_owner_stays(services, found.record))]
        receipt = _receipt(services, "member.update", caller.provenance, member)
        answer = MemberChanged(**dict(Member.of(member)), receipt_id=receipt.id)
        commit_recorded(services, [*writes, *receipt.writes(), *caller.keeping(answer)])
        return answer

    return retrying(attempt)


def remove_member(services: Services, caller: Caller, member_id: str) -> MemberRemoved:
    """Their sessions and links end with the record, since each use reads it."""

    def attempt() -> MemberRemoved:
        found = _by_id(services, caller, member_id)
        _only_owners_touch_owners(caller, found.record.role)
        writes = [found.delete(), Delete(found.record.email_key), *_an_owner_stays(services, found.record)]
        receipt_id = _commit(services, "member.remove", caller.provenance, found.record, writes)
        return MemberRemoved(id=member_id, receipt_id=receipt_id)

    return retrying(attempt)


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

    return retrying(attempt)


def _owners_of(services: Services, workspace_id: str) -> list[Stored[MemberRecord]]:
    members = map(partial(stored, MemberRecord), walk(services.table, partition_of(workspace_id), prefix="member#"))
    return [each for each in members if each.record.role == "owner" and not each.record.invited]


def _only_owners_touch_owners(caller: Caller, *roles: Role | None) -> None:
    if "owner" in roles:
        authorize(caller, Permission.OWNER)


def _an_owner_stays(services: Services, leaving: MemberRecord) -> list[Write]:
    """A check on another owner, so that two who step down at once cannot both succeed."""
    if leaving.role != "owner" or leaving.invited:
        return []
    other = next((each for each in _owners_of(services, leaving.workspace_id) if each.record.id != leaving.id), None)
    if other is None:
        raise Conflict("last_owner", "A workspace needs an owner. Make somebody else one first.")
    return [other.unchanged()]


def _by_id(services: Services, caller: Caller, member_id: str) -> Stored[MemberRecord]:
    found = load(services.table, MemberRecord, MemberRecord.key_for(caller.workspace.id, member_id))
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
    commit_recorded(services, [*writes, *receipt.writes()])
    return receipt.id
