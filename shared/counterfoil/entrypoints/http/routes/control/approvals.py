"""Approvals: what waits for a person, and their decisions."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.governance import decisions

routes = Router("Approvals")


@routes.declare("GET", "/v1/approvals", Permission.READ)
def list_approvals(ctx: RequestContext, query: decisions.ApprovalQuery) -> decisions.ApprovalList:
    """List approvals, newest first.

    A key sees only those that it asked for.
    """
    return decisions.list_approvals(ctx, query)


@routes.declare("GET", "/v1/approvals/{approval_id}", Permission.READ)
def get_approval(ctx: RequestContext, approval_id: str) -> decisions.Approval:
    """Get an approval, with exactly what it asks."""
    return decisions.get_approval(ctx, approval_id)


@routes.declare("POST", "/v1/approvals/{approval_id}/approve", Permission.ADMIN)
def approve(ctx: RequestContext, approval_id: str) -> decisions.Decision:
    """Approve.

    Nothing is done yet: whoever asked repeats the request with the approval's id.
    """
    return decisions.decide(ctx, approval_id, "approve")


@routes.declare("POST", "/v1/approvals/{approval_id}/deny", Permission.ADMIN)
def deny(ctx: RequestContext, approval_id: str) -> decisions.Decision:
    """Deny.

    This also takes back an approval that has not been used.
    """
    return decisions.decide(ctx, approval_id, "deny")
