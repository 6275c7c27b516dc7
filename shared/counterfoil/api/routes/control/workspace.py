"""The workspace's settings and usage."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.control import workspace

routes = Routes("Workspace")


@routes.declare("GET", "/v1/workspace", Permission.READ)
def get_workspace(call: Call) -> workspace.Workspace:
    """Get the workspace's settings and usage."""
    return workspace.get_workspace(call.services, call.caller)


@routes.declare("PATCH", "/v1/workspace", Permission.ADMIN, repeats="by_use_case")
def change_workspace(call: Call, body: workspace.WorkspacePatch) -> workspace.WorkspaceChanged:
    """Change the workspace's settings.

    They hold from the next request. Only an owner lifts a pause or sets `limits`.
    """
    return workspace.change_workspace(call.services, call.caller, body)
