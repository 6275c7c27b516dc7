"""The workspace's log."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.receipts import proving

routes = Routes("Receipts")


@routes.declare("GET", "/v1/log", Permission.READ)
def get_log(call: Call) -> proving.LogView:
    """Get the latest checkpoint, and the key that verifies it."""
    return proving.describe_log(call.services, call.caller)


@routes.declare("GET", "/v1/log/consistency", Permission.READ)
def get_consistency_proof(call: Call, query: proving.ConsistencyQuery) -> proving.ConsistencyProof:
    """Prove that the log only grew between two sizes."""
    return proving.consistency_between(call.services, call.caller, query)
