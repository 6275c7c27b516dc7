"""Approvals: what waits for a person, and their decisions."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.control import decisions

routes = Routes("Approvals")


@routes.declare("GET", "/v1/approvals", Permission.READ)
def list_approvals(call: Call, query: decisions.ApprovalQuery) -> decisions.ApprovalList:
    """List approvals, newest first.

    A key sees only those that it asked for.
    """
    return decisions.list_approvals(call.services, call.caller, query)


@routes.declare("GET", "/v1/approvals/{approval_id}", Permission.READ)
def get_approval(call: Call, approval_id: str) -> decisions.Approval:
    """Get an approval, with exactly what it asks."""
    return decisions.get_approval(call.services, call.caller, approval_id)


@routes.declare("POST", "/v1/approvals/{approval_id}/approve", Permission.ADMIN)
def approve(call: Call, approval_id: str) -> decisions.Decision:
    """Approve.

    Nothing is done yet: whoever asked repeats the request with the approval's id.
    """
    return decisions.decide(call.services, call.caller, approval_id, "approve")


@routes.declare("POST", "/v1/approvals/{approval_id}/deny", Permission.ADMIN)
def deny(call: Call, approval_id: str) -> decisions.Decision:
    """Deny.

    This also takes back an approval that has not been used.
    """
    return decisions.decide(call.services, call.caller, approval_id, "deny")
