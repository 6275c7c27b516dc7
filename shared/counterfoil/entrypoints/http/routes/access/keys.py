"""API keys."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.identity import keys
from counterfoil.features.identity import keys as bindings

routes = Router("Keys")


@routes.declare("POST", "/v1/keys", Permission.MANAGE_ACCESS, statuses=(201,))
def create_key(ctx: RequestContext, body: keys.KeyIn) -> keys.KeyCreated:
    """Create a key.

    Only its hash is stored, so this is the one time that it is shown.
    """
    return keys.create_key(ctx, body)


@routes.declare("GET", "/v1/keys", Permission.MANAGE_ACCESS)
def list_keys(ctx: RequestContext, query: keys.KeyQuery) -> keys.KeyList:
    """List keys.

    A `workspace.admin` key sees itself and the keys that it could have created.
    """
    return keys.list_keys(ctx, query)


@routes.declare("DELETE", "/v1/keys/{key_id}", Permission.MANAGE_ACCESS)
def revoke_key(ctx: RequestContext, key_id: str) -> keys.KeyRevoked:
    """Revoke a key.

    Its next request is refused.
    """
    return keys.revoke_key(ctx, key_id)


@routes.declare("GET", "/v1/keys/{key_id}/namespaces", Permission.SEE_ACCESS)
def get_key_namespaces(ctx: RequestContext, key_id: str) -> bindings.KeyNamespaces:
    """List a key's namespaces."""
    return bindings.get_bindings(ctx, key_id)


@routes.declare("PUT", "/v1/keys/{key_id}/namespaces", Permission.MANAGE_ACCESS, repeats="by_use_case")
def set_key_namespaces(ctx: RequestContext, key_id: str, body: bindings.KeyNamespacesIn) -> bindings.KeyNamespaces:
    """Set a key's namespaces.

    Replaces the whole list.
    """
    return bindings.set_bindings(ctx, key_id, body)
