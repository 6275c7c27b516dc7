"""The tools that manage an agent's webhooks."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import AliasChoices, Field

from counterfoil.domain.errors import NotFound
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.patterns import Pattern
from counterfoil.domain.schemas import Label, RequestBody, invalid_field
from counterfoil.entrypoints.mcp.connections import Connection
from counterfoil.entrypoints.mcp.tools import ToolAnswer
from counterfoil.features.context import RequestContext
from counterfoil.features.identity.agents import register_new_agent
from counterfoil.features.webhooks import subscriptions
from counterfoil.features.webhooks.subscriptions import Webhook


class SubscribeArguments(subscriptions.WebhookIn):
    pattern: Pattern = Pattern()


class Subscription(ToolAnswer):
    id: str
    name: str | None
    host: str
    pattern: dict[str, Any]
    events: list[str]
    silenced: str | None = Field(description="Why it hears nothing now. Null while it works.")
    created_at: datetime


class Subscribed(Subscription):
    secret: str = Field(description="Checks the signatures. It is shown only this once.")
    receipt_id: str


def subscribe(connection: Connection, arguments: SubscribeArguments) -> Subscribed:
    """Have a URL told, by a signed POST with an excerpt, whenever a matching memory is stored by any agent. This sends
    memories to another system, so use only a URL that the user gave you, and pass the returned secret on to them."""
    given = arguments.pattern.as_given()
    place = connection.bound({"namespace": given.get("namespace_id"), "scope": given.get("scope")})
    pattern = arguments.pattern.model_copy(update={"namespace_id": place["namespace"], "scope": place["scope"]})
    if not pattern.as_given():
        raise invalid_field("pattern", "needs at least one field")
    connection.ctx.rate_limiter.charge(writes=1)
    subscriber = _subscriber(connection)
    register_new_agent(subscriber)
    request = arguments.model_copy(update={"pattern": pattern})
    return Subscribed.model_validate(subscriptions.create_webhook(subscriber, request).model_dump())


class UnsubscribeArguments(RequestBody):
    subscription_id: Label = Field(validation_alias=AliasChoices("subscription_id", "webhook_id", "id"))


class Unsubscribed(ToolAnswer):
    id: str
    deleted: bool
    receipt_id: str


def unsubscribe(connection: Connection, arguments: UnsubscribeArguments) -> Unsubscribed:
    """End one of your subscriptions. Deliveries that are still waiting are dropped."""
    connection.ctx.rate_limiter.charge(writes=1)
    if all(each.id != arguments.subscription_id for each in _webhooks(connection)):
        raise NotFound("webhook_not_found", "You have no subscription with that id. list_subscriptions shows yours.")
    deleted = subscriptions.delete_webhook(_subscriber(connection), arguments.subscription_id)
    return Unsubscribed.model_validate(vars(deleted))


class Subscriptions(ToolAnswer):
    subscriptions: list[Subscription]


def list_subscriptions(connection: Connection, arguments: RequestBody) -> Subscriptions:
    """List your subscriptions, with their ids and patterns. Of a URL only the host is shown."""
    return Subscriptions.model_validate({"subscriptions": [each.model_dump() for each in _webhooks(connection)]})


def _webhooks(connection: Connection) -> list[Webhook]:
    namespace_id, scope = connection.fixed.get("namespace"), connection.fixed.get("scope")
    return [
        each
        for each in subscriptions.list_webhooks(_subscriber(connection)).data
        if namespace_id in (None, each.pattern.namespace_id) and scope in (None, each.pattern.scope)
    ]


def _subscriber(connection: Connection) -> RequestContext:
    """A model cannot set a header, so an agent's name will do, and a caller that names none has an agent of its own."""
    principal = connection.ctx.principal
    if principal.agent:
        return replace(connection.ctx, principal=replace(principal, agent_source="id"))
    name, workspace_id = f"mcp-{principal.identity.id}", principal.workspace.id
    agent = AgentRecord(
        id=AgentRecord.id_for(workspace_id, name),
        workspace_id=workspace_id,
        name=name,
        created_at=connection.ctx.now(),
    )
    return replace(connection.ctx, principal=replace(principal, agent=agent, agent_source="id", agent_is_new=True))
