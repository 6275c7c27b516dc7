"""Erasing one end user's whole scope."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.memories.removal import scope_erasures
from counterfoil.storage.cursors import PageQuery

routes = Routes("Lifecycle")


@routes.declare("POST", "/v1/erasures", Permission.WRITE, statuses=(202,), repeats="by_use_case")
def begin_erasure(call: Call, body: scope_erasures.ErasureIn) -> scope_erasures.ErasureBegun:
    """Erase everything in a scope, for good.

    That takes an owner's or admin's approval (409 `approval_required`), unless the key has `memory.erase`.
    """
    return scope_erasures.begin_erasure(call.services, call.caller, body)


@routes.declare("GET", "/v1/erasures", Permission.READ)
def list_erasures(call: Call, query: PageQuery) -> scope_erasures.ErasureList:
    """List erasures, newest first."""
    return scope_erasures.list_erasures(call.services, call.caller, query)


@routes.declare("GET", "/v1/erasures/{erasure_id}", Permission.READ)
def get_erasure(call: Call, erasure_id: str) -> scope_erasures.Erasure:
    """Get an erasure's progress, and at the end its receipt."""
    return scope_erasures.get_erasure(call.services, call.caller, erasure_id)
