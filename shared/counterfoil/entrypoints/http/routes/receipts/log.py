"""The workspace's log."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.receipts import proofs

routes = Router("Receipts")


@routes.declare("GET", "/v1/log", Permission.READ)
def get_log(ctx: RequestContext) -> proofs.LogView:
    """Get the latest checkpoint, and the key that verifies it."""
    return proofs.describe_log(ctx)


@routes.declare("GET", "/v1/log/consistency", Permission.READ)
def get_consistency_proof(ctx: RequestContext, query: proofs.ConsistencyQuery) -> proofs.ConsistencyProof:
    """Prove that the log only grew between two sizes."""
    return proofs.consistency_between(ctx, query)
