"""Agents."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.identity import agents
from counterfoil.storage.pagination import PageQuery

routes = Router("Agents")


@routes.declare("POST", "/v1/agents", Permission.MANAGE_ACCESS, statuses=(201,))
def create_agent(ctx: RequestContext, body: agents.AgentIn) -> agents.AgentCreated:
    """Create an agent.

    If a header has already registered the name, that agent gets the token.
    """
    return agents.create_agent(ctx, body)


@routes.declare("GET", "/v1/agents", Permission.MANAGE_ACCESS)
def list_agents(ctx: RequestContext, query: PageQuery) -> agents.AgentList:
    """List agents."""
    return agents.list_agents(ctx, query)


@routes.declare("DELETE", "/v1/agents/{agent_id}", Permission.MANAGE_ACCESS)
def delete_agent(ctx: RequestContext, agent_id: str) -> agents.AgentDeleted:
    """Delete an agent.

    Its token and its keys stop working. Its memories stay.
    """
    return agents.delete_agent(ctx, agent_id)
