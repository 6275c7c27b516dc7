"""From a credential to a caller, in one read of the table."""

from collections.abc import Mapping
from datetime import datetime

from counterfoil.access.callers import Caller
from counterfoil.access.catalog import catalog_at, edition_key
from counterfoil.access.records import Agent, ApiKey, Member, Pass, Workspace
from counterfoil.access.tokens import Prefix, Token, parse_token
from counterfoil.errors import Forbidden, Unauthenticated
from counterfoil.ports import Table
from counterfoil.services import Services
from counterfoil.storage.items import Item, Key
from counterfoil.storage.records import load


def key_token(credential: str, *, agent_keys: bool = False) -> Token:
    """Reads what was sent as a key. Agent keys are good only where `agent_keys` says so."""
    if credential.startswith("vk_") or (credential.startswith(Prefix.AGENT_KEY) and not agent_keys):
        message = "This route takes an API key (ak_...). An agent key (agk_mcp_...) is good on /mcp alone."
        raise Forbidden("credential_not_supported", message)
    token = parse_token(credential)
    if token is None or token.prefix not in (Prefix.API_KEY, Prefix.AGENT_KEY):
        raise _unknown_key()
    return token


def session_token(cookie: str) -> Token:
    token = parse_token(cookie)
    if token is None or token.prefix is not Prefix.SESSION:
        raise _session_over()
    return token


def authenticate(services: Services, token: Token, agent_reference: str | None, run_id: str | None) -> Caller:
    """`agent_reference` is an agent's id or name."""
    table, workspace_id, now = services.table, token.workspace_id, services.now()
    is_session = token.prefix is Prefix.SESSION
    credential_key = (Pass if is_session else ApiKey).key_for(workspace_id, token.id)
    agent_keys = _possible_agent_keys(workspace_id, agent_reference)
    items = table.get_many([credential_key, Workspace.key_for(workspace_id), edition_key(workspace_id), *agent_keys])

    credential, workspace = items.get(credential_key), items.get(Workspace.key_for(workspace_id))
    if credential is None or workspace is None:
        raise _session_over() if is_session else _unknown_key()
    identity = _member_of(table, Pass.of(credential), token, now) if is_session else _live(ApiKey.of(credential), token)

    if isinstance(identity, ApiKey) and identity.agent_id:
        agent = _agent_of_key(table, workspace_id, identity.agent_id)
        agent_is_new = False
    else:
        agent, agent_is_new = _named_agent(items, agent_keys, workspace_id, agent_reference, now)
    catalog = catalog_at(table, workspace_id, items.get(edition_key(workspace_id)))
    return Caller(Workspace.of(workspace), catalog, identity, token, agent, agent_is_new, run_id)


def _live(key: ApiKey, token: Token) -> ApiKey:
    if key.revoked_at or not token.matches(key.token_hash):
        raise _unknown_key()
    return key


def _member_of(table: Table, session: Pass, token: Token, now: datetime) -> Member:
    member = load(table, Member, Member.key_for(session.workspace_id, session.member_id))
    if member is None or session.expires_at <= now or not token.matches(session.token_hash):
        raise _session_over()
    return member.record


def _agent_of_key(table: Table, workspace_id: str, agent_id: str) -> Agent | None:
    agent = load(table, Agent, Agent.key_for(workspace_id, agent_id))
    if agent is None:
        raise _unknown_key()
    return agent.record


def _possible_agent_keys(workspace_id: str, reference: str | None) -> list[Key]:
    if reference is None:
        return []
    return [Agent.key_for(workspace_id, agent_id) for agent_id in (reference, Agent.id_for(workspace_id, reference))]


def _named_agent(
    items: Mapping[Key, Item], keys: list[Key], workspace_id: str, reference: str | None, now: datetime
) -> tuple[Agent | None, bool]:
    if reference is None:
        return None, False
    if known := next((items[key] for key in keys if key in items), None):
        return Agent.of(known), False
    return Agent(
        id=Agent.id_for(workspace_id, reference), workspace_id=workspace_id, name=reference, created_at=now
    ), True


def _unknown_key() -> Unauthenticated:
    return Unauthenticated("unauthorized", "This API key is not known here, or has been revoked.")


def _session_over() -> Unauthenticated:
    return Unauthenticated("session_expired", "The session has ended. Sign in again.")
