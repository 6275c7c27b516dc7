"""Turns API Gateway REST events into responses, on any number of threads."""

import re
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEvent

from counterfoil.api.credentials import claimed_workspace
from counterfoil.api.failures import failure_response
from counterfoil.api.routing import Routes, current_visit
from counterfoil.api.visits import Visit
from counterfoil.errors import NotFound
from counterfoil.services import Services
from counterfoil.timing import server_timing, timers

_API_B_PREFIX = re.compile(r"/api(?=/v1/)")


class Api(threading.local):
    """A Powertools resolver keeps the request that it is serving, so each thread has its own."""

    def __init__(self, services: Services, routers: Sequence[Routes]) -> None:
        self._services = services
        self._resolver = APIGatewayRestResolver(strip_prefixes=[_API_B_PREFIX], debug=False)
        for router in routers:
            self._resolver.include_router(router)
        self._resolver.exception_handler(Exception)(_failed)
        self._resolver.not_found(_no_such_route)

    def resolve(self, event: Mapping[str, Any], context: Any) -> dict[str, Any]:
        if event["httpMethod"] == "HEAD":
            return self.resolve({**event, "httpMethod": "GET"}, context)  # The gateway drops the body.
        # Powertools puts the event on a class that all threads share. One on the instance is found first.
        self._resolver.current_event = APIGatewayProxyEvent(dict(event))
        visiting = current_visit.set(Visit(self._services, event))
        try:
            with timers() as spent:
                response = self._resolver.resolve(event, context)
            response["multiValueHeaders"]["Server-Timing"] = [server_timing(spent)]
            return response
        finally:
            current_visit.reset(visiting)

    def claimed_workspace(self, event: Mapping[str, Any]) -> str | None:
        return claimed_workspace(Visit(self._services, event))


def _failed(error: Exception) -> Response[str]:
    return failure_response(current_visit.get(), error)


def _no_such_route(_: Exception) -> Response[str]:
    visit = current_visit.get()
    return _failed(
        NotFound("route_not_found", f"There is no route {visit.method} {visit.path[:200]}. See /openapi.yaml.")
    )
