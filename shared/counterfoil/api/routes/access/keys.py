"""API keys."""

from counterfoil.access import keys
from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call

routes = Routes("Keys")


@routes.declare("POST", "/v1/keys", Permission.MANAGE_ACCESS, statuses=(201,))
def create_key(call: Call, body: keys.KeyIn) -> keys.KeyCreated:
    """Create a key.

    Only its hash is stored, so this is the one time that it is shown.
    """
    return keys.create_key(call.services, call.caller, body)
