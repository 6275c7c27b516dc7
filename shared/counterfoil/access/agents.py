"""Agents: the names that writes and searches are attributed to."""

from contextlib import suppress
from datetime import datetime

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.keys import manages_key, revoke_key
from counterfoil.access.records import Agent, ApiKey, partition_of
from counterfoil.access.tokens import Prefix, new_token
from counterfoil.errors import Conflict, Forbidden, NotFound, Unavailable
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Name, Page
from counterfoil.storage.cursors import PageQuery, page_of, place_of
from counterfoil.storage.items import ConditionFailed, Delete, Item, Put
from counterfoil.storage.records import load, walk
from counterfoil.storage.transactions import retrying


class AgentIn(Body):
    name: Name = Field(description="Unique in the workspace.")


class ListedAgent(Answer):
    id: str
    name: str
    has_token: bool = Field(description="False for an agent that a header registered by name.")
    created_at: datetime


class AgentCreated(ListedAgent):
    token: str = Field(description="Shown only this once. Send it as `x-agentics-agent`.")
    receipt_id: str


class AgentList(Page[ListedAgent]):
    pass


class AgentDeleted(Answer):
    id: str
    deleted: bool = True
    receipt_id: str


def register_new_agent(services: Services, caller: Caller) -> None:
    """Stores an agent that a request named for the first time. Should that fail, its next request does it."""
    if caller.agent and caller.agent_is_new:
        with suppress(ConditionFailed, Unavailable):
            services.table.transact([caller.agent.create()])


def create_agent(services: Services, caller: Caller, request: AgentIn) -> AgentCreated:
    workspace_id = caller.workspace.id
    agent_id = Agent.id_for(workspace_id, request.name)

    def attempt() -> AgentCreated:
        found, now = load(services.table, Agent, Agent.key_for(workspace_id, agent_id)), services.now()
        if found and found.record.token_hash:
            message = f"There is already an agent named {request.name!r}."
            raise Conflict("agent_name_taken", message, field="name", agent_id=agent_id)
        token = new_token(Prefix.AGENT, workspace_id)
        since = found.record.created_at if found else now
        agent = Agent(
            id=agent_id, workspace_id=workspace_id, name=request.name, created_at=since, token_hash=token.hash
        )
        write = found.replace(agent) if found else agent.create()
        copy = Put(Agent.token_key(workspace_id, token.hash), write.body)
        receipt = new_receipt("agent.create", workspace_id, caller.provenance, now, [], agent_id=agent_id)
        commit_recorded(services, [write, copy, *receipt.writes()])
        return AgentCreated(**dict(agent), has_token=True, token=token.text, receipt_id=receipt.id)

    return retrying(attempt)


def list_agents(services: Services, caller: Caller, query: PageQuery) -> AgentList:
    def row(item: Item) -> ListedAgent:
        agent = Agent.of(item)
        return ListedAgent(**dict(agent), has_token=agent.token_hash is not None)

    after = place_of("agents", query.cursor)
    items = walk(services.table, partition_of(caller.workspace.id), prefix="agent#", after=after)
    return AgentList(**dict(page_of("agents", items, query.limit, row)))


def delete_agent(services: Services, caller: Caller, agent_id: str) -> AgentDeleted:
    """Revokes its keys too. Its memories stay, and go on naming it."""
    workspace_id = caller.workspace.id

    def attempt() -> AgentDeleted:
        found = load(services.table, Agent, Agent.key_for(workspace_id, agent_id))
        if found is None:
            raise NotFound("agent_not_found", "There is no agent with that id.")
        _revoke_keys_of(services, caller, agent_id)
        token_hash = found.record.token_hash
        copies = [Delete(Agent.token_key(workspace_id, token_hash))] if token_hash else []
        receipt = new_receipt("agent.delete", workspace_id, caller.provenance, services.now(), [], agent_id=agent_id)
        commit_recorded(services, [found.delete(), *copies, *receipt.writes()])
        return AgentDeleted(id=agent_id, receipt_id=receipt.id)

    return retrying(attempt)


def _revoke_keys_of(services: Services, caller: Caller, agent_id: str) -> None:
    every_key = map(ApiKey.of, walk(services.table, partition_of(caller.workspace.id), prefix="key#", step=1000))
    keys = [key for key in every_key if key.agent_id == agent_id and not key.revoked_at]
    if not all(manages_key(caller, key) for key in keys):
        raise Forbidden("namespace_out_of_scope", "This agent has a key that reaches further than this key does.")
    for key in keys:
        revoke_key(services, caller, key.id)
