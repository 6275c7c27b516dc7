"""Routes for webhooks and their deliveries."""

from dataclasses import replace

from counterfoil.domain.errors import Conflict
from counterfoil.entrypoints.http.routing import ADMIN, READ, WRITE, Outage, Router
from counterfoil.features.context import RequestContext
from counterfoil.features.webhooks import history, subscriptions
from counterfoil.features.webhooks.subscriptions import (
    Webhook,
    WebhookChanged,
    WebhookDeleted,
    WebhookList,
    WebhookWithSecret,
)

_OUTAGE = Outage("memory_unavailable", "The webhooks could not be reached. Nothing was changed.")
_READ = replace(READ, webhook_rate_limit=True, outage=_OUTAGE)
_WRITE = replace(WRITE, webhook_rate_limit=True, outage=_OUTAGE)
_ADMIN = replace(ADMIN, webhook_rate_limit=True, outage=_OUTAGE)

router = Router("Webhooks")


@router.route("GET", "/v1/webhooks", _READ)
def list_webhooks(ctx: RequestContext) -> WebhookList:
    """List an agent's webhooks, oldest first.

    Every webhook route takes the agent's id or token in `x-agentics-agent`. A signed-in admin may leave it out, and
    then reaches all of the workspace's webhooks. A webhook's URL is never returned, only its host.
    """
    return subscriptions.list_webhooks(ctx)


@router.route("POST", "/v1/webhooks", _WRITE, statuses=(201,), errors=(Conflict,))
def create_webhook(ctx: RequestContext, body: subscriptions.WebhookIn) -> WebhookWithSecret:
    """Create a webhook.

    It belongs to the agent whose id or token is in `x-agentics-agent`. Up to 50 per agent, and 500 per workspace.
    """
    return subscriptions.create_webhook(ctx, body)


@router.route("GET", "/v1/webhooks/{webhook_id}", _READ)
def get_webhook(ctx: RequestContext, webhook_id: str) -> Webhook:
    """Get a webhook."""
    return subscriptions.get_webhook(ctx, webhook_id)


@router.route("DELETE", "/v1/webhooks/{webhook_id}", _WRITE)
def delete_webhook(ctx: RequestContext, webhook_id: str) -> WebhookDeleted:
    """Delete a webhook, with its deliveries."""
    return subscriptions.delete_webhook(ctx, webhook_id)


@router.route("POST", "/v1/webhooks/{webhook_id}/rotate", _WRITE)
def rotate_webhook_secret(ctx: RequestContext, webhook_id: str, body: subscriptions.RotationIn) -> WebhookWithSecret:
    """Replace a webhook's secret.

    During the overlap each delivery is signed with both secrets.
    """
    return subscriptions.rotate_secret(ctx, webhook_id, body)


@router.route("POST", "/v1/webhooks/{webhook_id}/rebind", _ADMIN)
def rebind_webhook(ctx: RequestContext, webhook_id: str, body: subscriptions.RebindingIn) -> WebhookChanged:
    """Bind a webhook to another key.

    From then on it hears of what that key can read.
    """
    return subscriptions.rebind(ctx, webhook_id, body)


@router.route("GET", "/v1/webhooks/{webhook_id}/deliveries", _READ)
def list_deliveries(ctx: RequestContext, webhook_id: str, query: history.DeliveryQuery) -> history.DeliveryList:
    """List a webhook's deliveries, newest first, with their attempts."""
    return history.list_deliveries(ctx, webhook_id, query)


@router.route("POST", "/v1/webhooks/{webhook_id}/deliveries/{delivery_id}/replay", _WRITE, statuses=(202,))
def replay_delivery(ctx: RequestContext, webhook_id: str, delivery_id: str) -> history.Delivery:
    """Send a delivery again, under the same `webhook-id`."""
    return history.replay(ctx, webhook_id, delivery_id)
