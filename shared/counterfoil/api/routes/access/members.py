"""Members."""

from counterfoil.access import members
from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.storage.cursors import PageQuery

routes = Routes("Members")


@routes.declare("POST", "/v1/members", Permission.ADMIN, statuses=(201,))
def invite_member(call: Call, body: members.InvitationIn) -> members.Invitation:
    """Invite somebody, by a one-time link.

    No mail is sent. Only an owner invites an owner.
    """
    return members.invite(call.services, call.caller, body, call.visit.base_url)


@routes.declare("GET", "/v1/members", Permission.PERSON)
def list_members(call: Call, query: PageQuery) -> members.MemberList:
    """List members, and those invited."""
    return members.list_members(call.services, call.caller, query)


@routes.declare("PATCH", "/v1/members/{member_id}", Permission.ADMIN, repeats="by_use_case")
def change_role(call: Call, member_id: str, body: members.MemberPatch) -> members.MemberChanged:
    """Change a member's role.

    Only an owner makes or unmakes an owner, and the last owner stays.
    """
    return members.change_role(call.services, call.caller, member_id, body.role)


@routes.declare("DELETE", "/v1/members/{member_id}", Permission.ADMIN)
def remove_member(call: Call, member_id: str) -> members.MemberRemoved:
    """Remove a member, or withdraw an invitation.

    Their sessions end. Keys that they created go on working.
    """
    return members.remove_member(call.services, call.caller, member_id)
