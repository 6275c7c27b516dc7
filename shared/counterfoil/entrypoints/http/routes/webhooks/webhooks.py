"""Webhooks."""

from counterfoil.domain.errors import Conflict
from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.webhooks import subscriptions
from counterfoil.features.webhooks import subscriptions as credentials
from counterfoil.features.webhooks.subscriptions import (
    Webhook,
    WebhookChanged,
    WebhookDeleted,
    WebhookList,
    WebhookWithSecret,
)

routes = Router("Webhooks")


@routes.declare("GET", "/v1/webhooks", Permission.READ)
def list_webhooks(ctx: RequestContext) -> WebhookList:
    """List an agent's webhooks, oldest first.

    Every webhook route takes the agent's id or token in `x-agentics-agent`. A signed-in admin may leave it out, and
    then reaches all of the workspace's webhooks. A webhook's URL is never returned, only its host.
    """
    return subscriptions.list_webhooks(ctx)


@routes.declare("POST", "/v1/webhooks", Permission.WRITE, statuses=(201,), refusals=(Conflict,))
def create_webhook(ctx: RequestContext, body: subscriptions.WebhookIn) -> WebhookWithSecret:
    """Create a webhook.

    It belongs to the agent whose id or token is in `x-agentics-agent`. Up to 50 per agent, and 500 per workspace.
    """
    return subscriptions.create_webhook(ctx, body)


@routes.declare("GET", "/v1/webhooks/{webhook_id}", Permission.READ)
def get_webhook(ctx: RequestContext, webhook_id: str) -> Webhook:
    """Get a webhook."""
    return subscriptions.get_webhook(ctx, webhook_id)


@routes.declare("DELETE", "/v1/webhooks/{webhook_id}", Permission.WRITE)
def delete_webhook(ctx: RequestContext, webhook_id: str) -> WebhookDeleted:
    """Delete a webhook, with its deliveries."""
    return subscriptions.delete_webhook(ctx, webhook_id)


@routes.declare("POST", "/v1/webhooks/{webhook_id}/rotate", Permission.WRITE)
def rotate_webhook_secret(ctx: RequestContext, webhook_id: str, body: credentials.RotationIn) -> WebhookWithSecret:
    """Replace a webhook's secret.

    During the overlap each delivery is signed with both secrets.
    """
    return credentials.rotate_secret(ctx, webhook_id, body)


@routes.declare("POST", "/v1/webhooks/{webhook_id}/rebind", Permission.ADMIN)
def rebind_webhook(ctx: RequestContext, webhook_id: str, body: credentials.RebindingIn) -> WebhookChanged:
    """Bind a webhook to another key.

    From then on it hears of what that key can read.
    """
    return credentials.rebind(ctx, webhook_id, body)
