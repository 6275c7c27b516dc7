"""Health, and the API's own description."""

from typing import Literal

from aws_lambda_powertools.event_handler import Response

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Visit
from counterfoil.shapes import Answer

routes = Routes("Service")


class Health(Answer):
    status: Literal["ok"] = "ok"


@routes.declare("GET", "/health", Permission.PUBLIC)
def get_health(visit: Visit) -> Health:
    """Check that the service is up.

    It answers once the model is loaded and requests can be served.
    """
    return Health()


@routes.declare("GET", "/openapi.yaml", Permission.PUBLIC)
def get_openapi(visit: Visit) -> Response[str]:
    """Get this description."""
    # The description imports every group of routes, which no other request should pay for.
    from counterfoil.api.openapi import openapi_yaml

    return Response(200, "application/yaml; charset=utf-8", openapi_yaml())


@routes.declare("GET", "/developers/openapi.yaml", Permission.PUBLIC)
def get_developers_openapi(visit: Visit) -> Response[str]:
    """Get this description, at its second address."""
    return get_openapi(visit)
