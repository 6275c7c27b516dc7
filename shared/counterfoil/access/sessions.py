"""Signing in and out."""

import hashlib
import hmac
from datetime import datetime, timedelta
from typing import Annotated, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from counterfoil.access.callers import Caller
from counterfoil.access.passwords import password_matches
from counterfoil.access.records import Member, Pass, Role
from counterfoil.access.tokens import Prefix, Token, new_token, parse_token
from counterfoil.errors import Unauthenticated
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label
from counterfoil.storage.items import Delete, Put, Write
from counterfoil.storage.records import load, load_many
from counterfoil.storage.transactions import retrying

SESSION_LIFETIME = timedelta(days=7)
LINK_LIFETIME = timedelta(days=7)

_MAX_WORKSPACES_TRIED = 20

Email = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=254, pattern=r"^\s*[^@\s]+@[^@\s]+\s*$")
]


class SignIn(Body):
    email: Email | None = None
    password: str | None = Field(default=None, max_length=1024)
    workspace_id: Label | None = Field(default=None, description="For an address that is in several workspaces.")
    link_token: Label | None = Field(default=None, description="From a one-time link, in place of the above.")

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if not self.link_token and (self.email is None or self.password is None):
            raise ValueError("send `email` and `password`, or `link_token`")
        return self


class Session(Answer):
    csrf_token: str = Field(description="Send as `x-csrf-token` with every call but a GET.")
    role: Role
    user_id: str
    email: str
    workspace_id: str

    @classmethod
    def of(cls, member: Member, token: Token) -> "Session":
        return cls(
            csrf_token=csrf_token(token),
            role=member.role,
            user_id=member.id,
            email=member.email,
            workspace_id=member.workspace_id,
        )


class Issued(NamedTuple):
    token: Token
    write: Put


def csrf_token(session: Token) -> str:
    return hmac.new(session.text.encode(), b"csrf", hashlib.sha256).hexdigest()


def issue_pass(prefix: Prefix, member: Member, expires_at: datetime) -> Issued:
    token = new_token(prefix, member.workspace_id)
    record = Pass(
        id=token.id, workspace_id=member.workspace_id, member_id=member.id, token_hash=token.hash, expires_at=expires_at
    )
    return Issued(token, record.create())


def sign_in(services: Services, request: SignIn) -> tuple[Token, Session]:
    def attempt() -> tuple[Token, Session]:
        member, writes = (
            _by_link(services, request.link_token) if request.link_token else _by_password(services, request)
        )
        session = issue_pass(Prefix.SESSION, member, services.now() + SESSION_LIFETIME)
        services.table.transact([session.write, *writes])
        return session.token, Session.of(member, session.token)

    return retrying(attempt)


def sign_out(services: Services, caller: Caller) -> None:
    services.table.transact([Delete(Pass.key_for(caller.workspace.id, caller.token.id))])


def _by_password(services: Services, request: SignIn) -> tuple[Member, list[Write]]:
    memberships = services.table.query(
        Member.email_partition(request.email or ""), prefix=request.workspace_id or "", limit=_MAX_WORKSPACES_TRIED
    )
    found = load_many(services.table, Member, (Member.key_for(item.key.sort, item.body) for item in memberships))
    members = sorted((each.record for each in found.values()), key=lambda member: member.created_at, reverse=True)
    for member in members:
        if password_matches(member.password_hash, request.password or ""):
            return member, []
    if not members:
        password_matches(None, request.password or "")
    raise Unauthenticated("unauthorized", "That email address and password do not match.")


def _by_link(services: Services, link_token: str) -> tuple[Member, list[Write]]:
    token = parse_token(link_token)
    if token and token.prefix is Prefix.LINK:
        link = load(services.table, Pass, Pass.key_for(token.workspace_id, token.id))
        if link and token.matches(link.record.token_hash) and services.now() < link.record.expires_at:
            member = load(services.table, Member, Member.key_for(token.workspace_id, link.record.member_id))
            if member:
                return member.record, [link.delete()]
    raise Unauthenticated("unauthorized", "This link has been used, or has expired.")
