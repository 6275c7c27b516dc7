"""A webhook's deliveries."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.webhooks import history

routes = Routes("Webhooks")


@routes.declare("GET", "/v1/webhooks/{webhook_id}/deliveries", Permission.READ)
def list_deliveries(call: Call, webhook_id: str, query: history.DeliveryQuery) -> history.DeliveryList:
    """List a webhook's deliveries, newest first, with their attempts."""
    return history.list_deliveries(call.services, call.caller, webhook_id, query)


@routes.declare("POST", "/v1/webhooks/{webhook_id}/deliveries/{delivery_id}/replay", Permission.WRITE, statuses=(202,))
def replay_delivery(call: Call, webhook_id: str, delivery_id: str) -> history.Delivery:
    """Send a delivery again, under the same `webhook-id`."""
    return history.replay(call.services, call.caller, webhook_id, delivery_id)
