"""Members."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.request import Request
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.identity import members
from counterfoil.storage.pagination import PageQuery

routes = Router("Members")


@routes.declare("POST", "/v1/members", Permission.ADMIN, statuses=(201,))
def invite_member(ctx: RequestContext, request: Request, body: members.InvitationIn) -> members.Invitation:
    """Invite somebody, by a one-time link.

    No mail is sent. Only an owner invites an owner.
    """
    return members.invite(ctx, body, request.base_url)


@routes.declare("GET", "/v1/members", Permission.PERSON)
def list_members(ctx: RequestContext, query: PageQuery) -> members.MemberList:
    """List members, and those invited."""
    return members.list_members(ctx, query)


@routes.declare("PATCH", "/v1/members/{member_id}", Permission.ADMIN, repeats="by_use_case")
def change_role(ctx: RequestContext, member_id: str, body: members.MemberPatch) -> members.MemberChanged:
    """Change a member's role.

    Only an owner makes or unmakes an owner, and the last owner stays.
    """
    return members.change_role(ctx, member_id, body.role)


@routes.declare("DELETE", "/v1/members/{member_id}", Permission.ADMIN)
def remove_member(ctx: RequestContext, member_id: str) -> members.MemberRemoved:
    """Remove a member, or withdraw an invitation.

    Their sessions end. Keys that they created go on working.
    """
    return members.remove_member(ctx, member_id)
