"""A webhook's deliveries."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.webhooks import history

routes = Router("Webhooks")


@routes.declare("GET", "/v1/webhooks/{webhook_id}/deliveries", Permission.READ)
def list_deliveries(ctx: RequestContext, webhook_id: str, query: history.DeliveryQuery) -> history.DeliveryList:
    """List a webhook's deliveries, newest first, with their attempts."""
    return history.list_deliveries(ctx, webhook_id, query)


@routes.declare("POST", "/v1/webhooks/{webhook_id}/deliveries/{delivery_id}/replay", Permission.WRITE, statuses=(202,))
def replay_delivery(ctx: RequestContext, webhook_id: str, delivery_id: str) -> history.Delivery:
    """Send a delivery again, under the same `webhook-id`."""
    return history.replay(ctx, webhook_id, delivery_id)
