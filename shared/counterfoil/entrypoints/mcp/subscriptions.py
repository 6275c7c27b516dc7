"""The tools that manage an agent's webhooks."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import AliasChoices, Field

from counterfoil.domain.errors import NotFound
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.patterns import Pattern
from counterfoil.domain.schemas import Label, RequestBody, invalid_field
from counterfoil.entrypoints.mcp.tools import Connection, ToolResult
from counterfoil.features.context import RequestContext
from counterfoil.features.identity.agents import register_new_agent
from counterfoil.features.webhooks import subscriptions
from counterfoil.features.webhooks.subscriptions import Webhook


class SubscribeArguments(subscriptions.WebhookIn):
    pattern: Pattern = Pattern()


class Subscription(ToolResult):
    id: str
    name: str | None
    host: str
    pattern: dict[str, Any]
    events: list[str]
    silenced: str | None = Field(description="Why it hears nothing now. Null while it works.")
    created_at: datetime


class SubscribeResult(Subscription):
    secret: str = Field(description="Checks the signatures. It is shown only this once.")
    receipt_id: str


def subscribe(connection: Connection, arguments: SubscribeArguments) -> SubscribeResult:
    """Have a URL told, by a signed POST with an excerpt, whenever a matching memory is stored by any agent. This sends
    memories to another system, so use only a URL that the user gave you, and pass the returned secret on to them."""
    given = arguments.pattern.as_given()
    bound = connection.bind({"namespace": given.get("namespace_id"), "scope": given.get("scope")})
    pattern = arguments.pattern.model_copy(update={"namespace_id": bound["namespace"], "scope": bound["scope"]})
    if not pattern.as_given():
        raise invalid_field("pattern", "needs at least one field")
    connection.ctx.rate_limiter.charge(writes=1)
    subscriber = _subscriber_context(connection)
    register_new_agent(subscriber)
    request = arguments.model_copy(update={"pattern": pattern})
    return SubscribeResult.model_validate(subscriptions.create_webhook(subscriber, request).model_dump())


class UnsubscribeArguments(RequestBody):
    subscription_id: Label = Field(validation_alias=AliasChoices("subscription_id", "webhook_id", "id"))


class UnsubscribeResult(ToolResult):
    id: str
    deleted: bool
    receipt_id: str


def unsubscribe(connection: Connection, arguments: UnsubscribeArguments) -> UnsubscribeResult:
    """End one of your subscriptions. Deliveries that are still waiting are dropped."""
    connection.ctx.rate_limiter.charge(writes=1)
    if all(webhook.id != arguments.subscription_id for webhook in _webhooks(connection)):
        raise NotFound("webhook_not_found", "You have no subscription with that id. list_subscriptions shows yours.")
    deleted = subscriptions.delete_webhook(_subscriber_context(connection), arguments.subscription_id)
    return UnsubscribeResult.model_validate(vars(deleted))


class SubscriptionList(ToolResult):
    subscriptions: list[Subscription]


def list_subscriptions(connection: Connection, arguments: RequestBody) -> SubscriptionList:
    """List your subscriptions, with their ids and patterns. Of a URL only the host is shown."""
    return SubscriptionList.model_validate(
        {"subscriptions": [webhook.model_dump() for webhook in _webhooks(connection)]}
    )


def _webhooks(connection: Connection) -> list[Webhook]:
    namespace_id, scope = connection.fixed.get("namespace"), connection.fixed.get("scope")
    return [
        webhook
        for webhook in subscriptions.list_webhooks(_subscriber_context(connection)).data
        if namespace_id in (None, webhook.pattern.namespace_id) and scope in (None, webhook.pattern.scope)
    ]


def _subscriber_context(connection: Connection) -> RequestContext:
    """Return a context with the agent that owns the caller's webhooks.

    A model cannot set a header, so an agent's name will do, and a caller that names none gets an agent of its own.
    """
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
