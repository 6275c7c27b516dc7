"""Namespaces."""

from pydantic import Field

from counterfoil.domain.principal import Permission
from counterfoil.domain.schemas import Label, QueryParams, RequestBody, invalid_field
from counterfoil.entrypoints.http.request import Reply
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.admin import namespace_deletion
from counterfoil.features.context import RequestContext
from counterfoil.features.identity import namespaces

routes = Router("Namespaces")


class MoveTo(RequestBody):
    move_to: Label | None = Field(default=None, description="The id or name of the namespace that gets its memories.")


class MoveToQuery(QueryParams):
    move_to: Label | None = None


@routes.declare("GET", "/v1/namespaces", Permission.READ)
def list_namespaces(ctx: RequestContext, query: namespaces.NamespaceQuery) -> namespaces.NamespaceList:
    """List namespaces, by name.

    A key sees those that it is bound to, and a session sees all.
    """
    return namespaces.list_namespaces(ctx, query)


@routes.declare("POST", "/v1/namespaces", Permission.MANAGE_NAMESPACES, statuses=(201,))
def create_namespace(ctx: RequestContext, body: namespaces.NamespaceIn) -> namespaces.Namespace:
    """Create a namespace."""
    return namespaces.create_namespace(ctx, body)


@routes.declare("GET", "/v1/namespaces/{namespace_id}", Permission.READ)
def get_namespace(ctx: RequestContext, namespace_id: str) -> namespaces.Namespace:
    """Get a namespace."""
    return namespaces.get_namespace(ctx.principal, namespace_id)


@routes.declare("PATCH", "/v1/namespaces/{namespace_id}", Permission.MANAGE_NAMESPACES, repeats="by_use_case")
def update_namespace(ctx: RequestContext, namespace_id: str, body: namespaces.NamespacePatch) -> namespaces.Namespace:
    """Rename a namespace, or change its settings."""
    return namespaces.update_namespace(ctx, namespace_id, body)


@routes.declare("DELETE", "/v1/namespaces/{namespace_id}", Permission.MANAGE_NAMESPACES, statuses=(200, 202))
def delete_namespace(
    ctx: RequestContext, namespace_id: str, query: MoveToQuery, body: MoveTo
) -> Reply[namespace_deletion.NamespaceDeleted]:
    """Delete a namespace.

    One that holds memories needs `move_to`, in the query or the body. A move too long for one request answers 202 and
    goes on by itself. Without `move_to`, its deleted and superseded memories are erased.
    """
    if body.move_to and query.move_to not in (None, body.move_to):
        raise invalid_field("move_to", "the query and the body name different namespaces")
    answer = namespace_deletion.delete_namespace(ctx, namespace_id, body.move_to or query.move_to)
    return Reply(answer, 200 if answer.deleted else 202)
