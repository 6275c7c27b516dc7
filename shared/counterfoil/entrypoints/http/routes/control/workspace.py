"""The workspace's settings and usage."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.governance import workspace_settings

routes = Router("Workspace")


@routes.declare("GET", "/v1/workspace", Permission.READ)
def get_workspace(ctx: RequestContext) -> workspace_settings.Workspace:
    """Get the workspace's settings and usage."""
    return workspace_settings.get_workspace(ctx)


@routes.declare("PATCH", "/v1/workspace", Permission.ADMIN, repeats="by_use_case")
def change_workspace(
    ctx: RequestContext, body: workspace_settings.WorkspacePatch
) -> workspace_settings.WorkspaceChanged:
    """Change the workspace's settings.

    They hold from the next request. Only an owner lifts a pause or sets `limits`.
    """
    return workspace_settings.change_workspace(ctx, body)
