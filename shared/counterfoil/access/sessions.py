"""Signing in and out."""

import hashlib
import hmac
from datetime import datetime, timedelta
from typing import Annotated, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from counterfoil.access.authentication import require_good_standing, session_over
from counterfoil.access.callers import Caller, Provenance
from counterfoil.access.passwords import MIN_PASSWORD_LENGTH, Password, hash_password, password_matches
from counterfoil.access.records import Member, Pass, Role, Workspace
from counterfoil.access.throttle import password_attempt
from counterfoil.access.tokens import Prefix, Token, new_token, parse_token
from counterfoil.errors import Forbidden, Unauthenticated
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label, invalid_field
from counterfoil.storage.items import Delete, Put, Write
from counterfoil.storage.records import Stored, load, load_many
from counterfoil.storage.transactions import retrying

SESSION_LIFETIME = timedelta(days=7)
LINK_LIFETIME = timedelta(days=7)

_MAX_WORKSPACES_TRIED = 20
_EMAIL = r"^\s*[^@\s\x00-\x1f\x7f-\x9f]+@[^@\s\x00-\x1f\x7f-\x9f]+\s*$"

Email = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=254, pattern=_EMAIL)]


class SignIn(Body):
    email: Email | None = None
    password: str | None = Field(default=None, max_length=1024)
    workspace_id: Label | None = Field(default=None, description="For an address that is in several workspaces.")
    link_token: Label | None = Field(default=None, description="From a one-time link, in place of the above.")
    invite_token: Label | None = Field(default=None, description="From an invitation. `password` is then the new one.")

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if not (self.link_token or self.invite_token) and (self.email is None or self.password is None):
            raise ValueError("send `email` and `password`, or `invite_token` and `password`, or `link_token`")
        return self


class PasswordIn(Body):
    password: Password
    current_password: str | None = Field(default=None, max_length=1024, description="Needed if there is one.")


class Session(Answer):
    csrf_token: str = Field(description="Send as `x-csrf-token` with every call but a GET.")
    role: Role
    user_id: str
    email: str
    workspace_id: str
    has_password: bool

    @classmethod
    def of(cls, member: Member, token: Token) -> "Session":
        return cls(
            csrf_token=csrf_token(token),
            role=member.role,
            user_id=member.id,
            email=member.email,
            workspace_id=member.workspace_id,
            has_password=member.password_hash is not None,
        )


class Issued(NamedTuple):
    token: Token
    write: Put


def csrf_token(session: Token) -> str:
    return hmac.new(session.text.encode(), b"csrf", hashlib.sha256).hexdigest()


def issue_pass(prefix: Prefix, member: Member, expires_at: datetime, *, sets_password: bool = False) -> Issued:
    token = new_token(prefix, member.workspace_id)
    record = Pass(
        id=token.id,
        workspace_id=member.workspace_id,
        member_id=member.id,
        token_hash=token.hash,
        expires_at=expires_at,
        generation=member.generation,
        sets_password=sets_password,
    )
    return Issued(token, record.create())


def issue_invitation(member: Member, now: datetime) -> Issued:
    return issue_pass(Prefix.LINK, member, now + LINK_LIFETIME, sets_password=True)


def invitation_link(base_url: str, token: str) -> str:
    # Browsers send no fragment, so the token stays out of every access log.
    return f"{base_url.rstrip('/')}/console/#invite={token}"


def sign_in(services: Services, request: SignIn, client_address: str) -> tuple[Token, Session]:
    if link_token := request.invite_token or request.link_token:
        return retrying(lambda: _by_link(services, link_token, request.password))
    with password_attempt(services, client_address, request.email or ""):
        member = _by_password(services, request)
    return _start_session(services, member, [])


def sign_out(services: Services, caller: Caller) -> None:
    services.table.transact([Delete(Pass.key_for(caller.workspace.id, caller.token.id))])


def change_password(services: Services, caller: Caller, request: PasswordIn, client_address: str) -> Session:
    """Ends every session and link of the member but the session that asks."""
    person = caller.person
    if person.password_hash:
        with password_attempt(services, client_address, person.email):
            if not password_matches(person.password_hash, request.current_password or ""):
                raise Forbidden("wrong_password", "`current_password` is not your password.", field="current_password")
    password_hash = hash_password(request.password)

    def attempt() -> Session:
        found = load(services.table, Member, person.key)
        session = load(services.table, Pass, Pass.key_for(person.workspace_id, caller.token.id))
        if not found or not session or found.record.generation != person.generation:
            raise session_over()
        member, writes = _with_password(services, found, password_hash)
        commit_recorded(services, [*writes, session.update(generation=member.generation)])
        return Session.of(member, caller.token)

    return retrying(attempt)


def _start_session(services: Services, member: Member, writes: list[Write]) -> tuple[Token, Session]:
    workspace = load(services.table, Workspace, Workspace.key_for(member.workspace_id))
    if workspace is None:
        raise session_over()
    require_good_standing(workspace.record)
    session = issue_pass(Prefix.SESSION, member, services.now() + SESSION_LIFETIME)
    services.table.transact([session.write, *writes])
    return session.token, Session.of(member, session.token)


def _by_password(services: Services, request: SignIn) -> Member:
    memberships = services.table.query(
        Member.email_partition(request.email or ""), prefix=request.workspace_id or "", limit=_MAX_WORKSPACES_TRIED
    )
    found = load_many(services.table, Member, (Member.key_for(item.key.sort, item.body) for item in memberships))
    members = sorted((each.record for each in found.values()), key=lambda member: member.created_at, reverse=True)
    for member in members:
        if password_matches(member.password_hash, request.password or ""):
            return member
    if not members:
        password_matches(None, request.password or "")
    raise Unauthenticated("unauthorized", "That email address and password do not match.")


def _by_link(services: Services, link_token: str, password: str | None) -> tuple[Token, Session]:
    table, token = services.table, parse_token(link_token)
    link = load(table, Pass, Pass.key_for(token.workspace_id, token.id)) if token else None
    found = load(table, Member, Member.key_for(link.record.workspace_id, link.record.member_id)) if link else None
    if not (token and link and found and token.prefix is Prefix.LINK) or not link.record.admits(
        token, found.record, services.now()
    ):
        raise Unauthenticated("unauthorized", "This link has been used or replaced, or has expired.")
    if not link.record.sets_password:
        return _start_session(services, found.record, [link.delete()])
    if len(password or "") < MIN_PASSWORD_LENGTH:
        raise invalid_field("password", f"choose one of at least {MIN_PASSWORD_LENGTH} characters")
    member, writes = _with_password(services, found, hash_password(password or ""))
    return _start_session(services, member, [link.delete(), *writes])


def _with_password(services: Services, found: Stored[Member], password_hash: str) -> tuple[Member, list[Write]]:
    member = found.record.signed_out_everywhere().changed(password_hash=password_hash, invited=False)
    action = "member.join" if found.record.invited else "member.password_change"
    actor = Provenance(user_id=member.id)
    receipt = new_receipt(action, member.workspace_id, actor, services.now(), [], member_id=member.id)
    return member, [found.replace(member), *receipt.writes()]
