"""Agents."""

from counterfoil.access import agents
from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.storage.cursors import PageQuery

routes = Routes("Agents")


@routes.declare("POST", "/v1/agents", Permission.MANAGE_ACCESS, statuses=(201,))
def create_agent(call: Call, body: agents.AgentIn) -> agents.AgentCreated:
    """Create an agent.

    If a header has already registered the name, that agent gets the token.
    """
    return agents.create_agent(call.services, call.caller, body)


@routes.declare("GET", "/v1/agents", Permission.MANAGE_ACCESS)
def list_agents(call: Call, query: PageQuery) -> agents.AgentList:
    """List agents."""
    return agents.list_agents(call.services, call.caller, query)


@routes.declare("DELETE", "/v1/agents/{agent_id}", Permission.MANAGE_ACCESS)
def delete_agent(call: Call, agent_id: str) -> agents.AgentDeleted:
    """Delete an agent.

    Its token and its keys stop working. Its memories stay.
    """
    return agents.delete_agent(call.services, call.caller, agent_id)
