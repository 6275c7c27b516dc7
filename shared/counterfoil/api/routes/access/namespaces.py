"""Namespaces."""

from pydantic import Field

from counterfoil.access import namespace_removal, namespaces
from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call, Reply
from counterfoil.shapes import Body, Label, Query, invalid_field

routes = Routes("Namespaces")


class MoveTo(Body):
    move_to: Label | None = Field(default=None, description="The id or name of the namespace that gets its memories.")


class MoveToQuery(Query):
    move_to: Label | None = None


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


@routes.declare("PATCH", "/v1/namespaces/{namespace_id}", Permission.MANAGE_NAMESPACES, repeats="by_use_case")
def update_namespace(call: Call, namespace_id: str, body: namespaces.NamespacePatch) -> namespaces.Namespace:
    """Rename a namespace, or change its settings."""
    return namespaces.update_namespace(call.services, call.caller, namespace_id, body)


@routes.declare("DELETE", "/v1/namespaces/{namespace_id}", Permission.MANAGE_NAMESPACES, statuses=(200, 202))
def delete_namespace(
    call: Call, namespace_id: str, query: MoveToQuery, body: MoveTo
) -> Reply[namespace_removal.NamespaceDeleted]:
    """Delete a namespace.

    One that holds memories needs `move_to`, in the query or the body. A move too long for one request answers 202 and
    goes on by itself. Without `move_to`, its deleted and superseded memories are erased.
    """
    if body.move_to and query.move_to not in (None, body.move_to):
        raise invalid_field("move_to", "the query and the body name different namespaces")
    answer = namespace_removal.delete_namespace(call.services, call.caller, namespace_id, body.move_to or query.move_to)
    return Reply(answer, 200 if answer.deleted else 202)
