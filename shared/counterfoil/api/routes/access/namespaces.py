"""Namespaces."""

from counterfoil.access import namespaces
from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call

routes = Routes("Namespaces")


@routes.declare("GET", "/v1/namespaces", Permission.READ)
def list_namespaces(call: Call, query: namespaces.NamespaceQuery) -> namespaces.NamespaceList:
    """List namespaces, by name.

    A key sees those that it is bound to, and a session sees all.
    """
    return namespaces.list_namespaces(call.services, call.caller, query)


@routes.declare("POST", "/v1/namespaces", Permission.MANAGE_NAMESPACES, statuses=(201,))
def create_namespace(call: Call, body: namespaces.NamespaceIn) -> namespaces.Namespace:
    """Create a namespace."""
    return namespaces.create_namespace(call.services, call.caller, body)


@routes.declare("GET", "/v1/namespaces/{namespace_id}", Permission.READ)
def get_namespace(call: Call, namespace_id: str) -> namespaces.Namespace:
    """Get a namespace."""
    return namespaces.get_namespace(call.caller, namespace_id)


@routes.declare("PATCH", "/v1/namespaces/{namespace_id}", Permission.MANAGE_NAMESPACES)
def update_namespace(call: Call, namespace_id: str, body: namespaces.NamespacePatch) -> namespaces.Namespace:
    """Rename a namespace, or change its settings."""
    return namespaces.update_namespace(call.services, call.caller, namespace_id, body)
