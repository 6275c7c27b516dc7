"""The tools that manage an agent's webhooks."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import AliasChoices, Field

from counterfoil.domain.errors import NotFound
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.patterns import Pattern
from counterfoil.domain.schemas import Label, RequestBody, invalid_field
from counterfoil.entrypoints.http.arguments import take_target
from counterfoil.entrypoints.http.request import validate
from counterfoil.entrypoints.mcp.tools import Connection, ToolResult
from counterfoil.features.context import RequestContext
from counterfoil.features.identity.agents import register_new_agent
from counterfoil.features.webhooks import subscriptions
from counterfoil.features.webhooks.hosts import allow_host
from counterfoil.features.webhooks.subscriptions import Webhook


class ScopedArguments(RequestBody):
    scope: Label | None = None
    namespace: Label | None = None


class SubscribeArguments(subscriptions.WebhookIn, ScopedArguments):
    pattern: Pattern = Pattern()
    approval_id: Label | None = None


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
    memories to another system, so use only a URL that the user gave you, and pass the returned secret on to them.
    A person must approve a new host."""
    principal = connection.ctx.principal
    in_pattern, _ = take_target(arguments.pattern.as_given(), "arguments", "pattern")
    beside, _ = take_target({"scope": arguments.scope, "namespace": arguments.namespace}, "arguments")
    target = connection.bind(in_pattern) + beside
    bound = {"scope": target.scope(), "namespace_id": next(iter(target.namespace_ids(principal)), None)}
    unscoped = principal.unscoped_only or arguments.pattern.unscoped
    pattern = validate(Pattern, arguments.pattern.as_given() | bound | {"unscoped": unscoped}, "pattern")
    if not any(pattern.as_given().values()):
        raise invalid_field("pattern", "needs at least one field")
    connection.ctx.rate_limiter.charge(writes=1)
    subscriber = _subscriber_context(connection)
    register_new_agent(subscriber)
    request = arguments.model_copy(update={"pattern": pattern})
    approve = partial(allow_host, subscriber, arguments.approval_id)
    return SubscribeResult.model_validate(subscriptions.create_webhook(subscriber, request, approve).model_dump())


class UnsubscribeArguments(ScopedArguments):
    subscription_id: Label = Field(validation_alias=AliasChoices("subscription_id", "webhook_id", "id"))


class UnsubscribeResult(ToolResult):
    id: str
    deleted: bool
    receipt_id: str


def unsubscribe(connection: Connection, arguments: UnsubscribeArguments) -> UnsubscribeResult:
    """End one of your subscriptions. Deliveries that are still waiting are dropped."""
    connection.ctx.rate_limiter.charge(writes=1)
    deleted = connection.ctx.saved_response(subscriptions.WebhookDeleted)
    if not deleted and all(webhook.id != arguments.subscription_id for webhook in _webhooks(connection, arguments)):
        raise NotFound("webhook_not_found", "You have no subscription with that id. list_subscriptions shows yours.")
    deleted = deleted or subscriptions.delete_webhook(_subscriber_context(connection), arguments.subscription_id)
    return UnsubscribeResult.model_validate(vars(deleted))


class SubscriptionList(ToolResult):
    subscriptions: list[Subscription]


def list_subscriptions(connection: Connection, arguments: ScopedArguments) -> SubscriptionList:
    """List your subscriptions, with their ids and patterns. Of a URL only the host is shown."""
    return SubscriptionList.model_validate(
        {"subscriptions": [webhook.model_dump() for webhook in _webhooks(connection, arguments)]}
    )


def _webhooks(connection: Connection, wanted: ScopedArguments) -> list[Webhook]:
    principal = connection.ctx.principal
    namespace_id = wanted.namespace and principal.namespace(wanted.namespace).id
    return [
        webhook
        for webhook in subscriptions.list_webhooks(_subscriber_context(connection)).data
        if namespace_id in (None, webhook.pattern.namespace_id)
        and (webhook.pattern.unscoped if principal.unscoped_only else wanted.scope in (None, webhook.pattern.scope))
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
