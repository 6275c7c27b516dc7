"""API keys."""

from counterfoil.access import bindings, keys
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


@routes.declare("GET", "/v1/keys", Permission.MANAGE_ACCESS)
def list_keys(call: Call, query: keys.KeyQuery) -> keys.KeyList:
    """List keys.

    A `workspace.admin` key sees itself and the keys that it could have created.
    """
    return keys.list_keys(call.services, call.caller, query)


@routes.declare("DELETE", "/v1/keys/{key_id}", Permission.MANAGE_ACCESS)
def revoke_key(call: Call, key_id: str) -> keys.KeyRevoked:
    """Revoke a key.

    Its next request is refused.
    """
    return keys.revoke_key(call.services, call.caller, key_id)


@routes.declare("GET", "/v1/keys/{key_id}/namespaces", Permission.SEE_ACCESS)
def get_key_namespaces(call: Call, key_id: str) -> bindings.KeyNamespaces:
    """List a key's namespaces."""
    return bindings.get_bindings(call.services, call.caller, key_id)


@routes.declare("PUT", "/v1/keys/{key_id}/namespaces", Permission.MANAGE_ACCESS, repeats="by_use_case")
def set_key_namespaces(call: Call, key_id: str, body: bindings.KeyNamespacesIn) -> bindings.KeyNamespaces:
    """Set a key's namespaces.

    Replaces the whole list.
    """
    return bindings.set_bindings(call.services, call.caller, key_id, body)
