"""Erasing one end user's whole scope."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.memories import erasures
from counterfoil.storage.pagination import PageQuery

routes = Router("Lifecycle")


@routes.declare("POST", "/v1/erasures", Permission.WRITE, statuses=(202,), repeats="by_use_case")
def begin_erasure(ctx: RequestContext, body: erasures.ErasureIn) -> erasures.ErasureBegun:
    """Erase everything in a scope, for good.

    That takes an owner's or admin's approval (409 `approval_required`), unless the key has `memory.erase`.
    """
    return erasures.begin_erasure(ctx, body)


@routes.declare("GET", "/v1/erasures", Permission.READ)
def list_erasures(ctx: RequestContext, query: PageQuery) -> erasures.ErasureList:
    """List erasures, newest first."""
    return erasures.list_erasures(ctx, query)


@routes.declare("GET", "/v1/erasures/{erasure_id}", Permission.READ)
def get_erasure(ctx: RequestContext, erasure_id: str) -> erasures.Erasure:
    """Get an erasure's progress, and at the end its receipt."""
    return erasures.get_erasure(ctx, erasure_id)
