"""From a credential to a caller, in one read of the table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from counterfoil.domain.errors import Forbidden, Unauthenticated, Unavailable
from counterfoil.domain.identity import (
    AgentRecord,
    ApiKeyRecord,
    MemberRecord,
    SessionToken,
    Token,
    TokenPrefix,
    WorkspaceRecord,
    parse_token,
)
from counterfoil.domain.principal import AgentSource, Principal
from counterfoil.features.context import Services
from counterfoil.ports.table import Item, Key, Put, Table
from counterfoil.storage.identity import catalog_at, edition_key
from counterfoil.storage.repository import load

_USE_NOTED_EVERY = timedelta(minutes=1)


def key_token(credential: str, *, agent_keys: bool = False) -> Token:
    """Reads what was sent as a key. Agent keys are good only where `agent_keys` says so."""
    if credential.startswith("vk_") or (credential.startswith(TokenPrefix.AGENT_KEY) and not agent_keys):
        message = "This route takes an API key (ak_...). An agent key (agk_mcp_...) is good on /mcp alone."
        raise Forbidden("credential_not_supported", message)
    token = parse_token(credential)
    if token is None or token.prefix not in (TokenPrefix.API_KEY, TokenPrefix.AGENT_KEY):
        raise _unknown_key()
    return token


def session_token(cookie: str) -> Token:
    token = parse_token(cookie)
    if token is None or token.prefix is not TokenPrefix.SESSION:
        raise session_expired()
    return token


def authenticate(
    services: Services, token: Token, agent_reference: str | Token | None, run_id: str | None
) -> Principal:
    """`agent_reference` is an agent's id, name or token."""
    table, workspace_id, now = services.table, token.workspace_id, services.now()
    is_session = token.prefix is TokenPrefix.SESSION
    credential_key = (SessionToken if is_session else ApiKeyRecord).key_for(workspace_id, token.id)
    use_key = ApiKeyRecord.use_key(workspace_id, token.id)
    agent_keys = _possible_agent_keys(workspace_id, agent_reference).values()
    items = table.get_many(
        [credential_key, use_key, WorkspaceRecord.key_for(workspace_id), edition_key(workspace_id), *agent_keys]
    )

    credential, workspace = items.get(credential_key), items.get(WorkspaceRecord.key_for(workspace_id))
    if credential is None or workspace is None:
        raise session_expired() if is_session else _unknown_key()
    identity = (
        _member_of(table, SessionToken.of(credential), token, now)
        if is_session
        else _live(ApiKeyRecord.of(credential), token)
    )

    # First, because a catalog that was read from a half-copied workspace would be kept.
    require_active(settings := WorkspaceRecord.of(workspace))
    catalog = catalog_at(table, workspace_id, items.get(edition_key(workspace_id)))
    last_used_at = datetime.fromisoformat(items[use_key].body) if use_key in items else None
    principal = Principal(settings, catalog, identity, token, run_id=run_id)
    if principal.key and (last_used_at is None or now - last_used_at >= _USE_NOTED_EVERY):
        with suppress(Unavailable):
            table.transact([Put(use_key, now.isoformat())])

    if principal.key and principal.key.agent_id:
        return replace(principal, agent=_agent_of_key(table, principal.key, principal.key.agent_id), agent_source="key")
    return _with_named_agent(principal, items, agent_reference, now) if agent_reference else principal


def _live(key: ApiKeyRecord, token: Token) -> ApiKeyRecord:
    if key.revoked_at or not token.matches(key.token_hash):
        raise _unknown_key()
    return key


def _member_of(table: Table, session: SessionToken, token: Token, now: datetime) -> MemberRecord:
    member = load(table, MemberRecord, MemberRecord.key_for(session.workspace_id, session.member_id))
    if member is None or not session.admits(token, member.record, now):
        raise session_expired()
    return member.record


def _agent_of_key(table: Table, key: ApiKeyRecord, agent_id: str) -> AgentRecord:
    agent = load(table, AgentRecord, AgentRecord.key_for(key.workspace_id, agent_id))
    # A later agent of the same name has the same id, and must not inherit the key.
    if agent is None or agent.record.created_at > key.created_at:
        raise _unknown_key()
    return agent.record


def _possible_agent_keys(workspace_id: str, reference: str | Token | None) -> dict[AgentSource, Key]:
    if reference is None:
        return {}
    if isinstance(reference, Token):
        return {"token": AgentRecord.token_key(workspace_id, reference.hash)}
    return {
        "id": AgentRecord.key_for(workspace_id, reference),
        "name": AgentRecord.key_for(workspace_id, AgentRecord.id_for(workspace_id, reference)),
    }


def _with_named_agent(
    principal: Principal, items: Mapping[Key, Item], reference: str | Token, now: datetime
) -> Principal:
    workspace_id = principal.workspace.id
    for source, key in _possible_agent_keys(workspace_id, reference).items():
        if key in items:
            return replace(principal, agent=AgentRecord.of(items[key]), agent_source=source)
    if isinstance(reference, Token):
        raise Forbidden("unknown_agent", "This agent token is not known in this workspace, or its agent was deleted.")
    agent = AgentRecord(
        id=AgentRecord.id_for(workspace_id, reference), workspace_id=workspace_id, name=reference, created_at=now
    )
    return replace(principal, agent=agent, agent_source="name", agent_is_new=True)


def require_active(workspace: WorkspaceRecord) -> None:
    if workspace.standing in ("leaving", "arriving"):
        raise Forbidden("workspace_suspended", "The operator is moving the workspace. Ask them for its new address.")
    if workspace.standing != "active":
        raise Forbidden("workspace_suspended", "The operator of this service has suspended the workspace.")


def _unknown_key() -> Unauthenticated:
    return Unauthenticated("unauthorized", "This API key is not known here, or has been revoked.")


def session_expired() -> Unauthenticated:
    return Unauthenticated("session_expired", "The session has ended. Sign in again.")
