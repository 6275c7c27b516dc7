"""Turns API Gateway REST events into responses, on any number of threads."""

import re
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEvent

from counterfoil.common.observability import server_timing, timers
from counterfoil.domain.errors import NotFound
from counterfoil.entrypoints.http.credentials import claimed_workspace
from counterfoil.entrypoints.http.errors import error_response
from counterfoil.entrypoints.http.request import Request
from counterfoil.entrypoints.http.routing import Router, current_request
from counterfoil.features.context import Services

_API_B_PREFIX = re.compile(r"/api(?=/v1/)")


class Api(threading.local):
    """A Powertools resolver keeps the request that it is serving, so each thread has its own."""

    def __init__(self, services: Services, routers: Sequence[Router]) -> None:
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
        visiting = current_request.set(Request(self._services, event))
        try:
            with timers() as spent:
                response = self._resolver.resolve(event, context)
            response["multiValueHeaders"]["Server-Timing"] = [server_timing(spent)]
            return response
        finally:
            current_request.reset(visiting)

    def claimed_workspace(self, event: Mapping[str, Any]) -> str | None:
        return claimed_workspace(Request(self._services, event))


def _failed(error: Exception) -> Response[str]:
    return error_response(current_request.get(), error)


def _no_such_route(_: Exception) -> Response[str]:
    request = current_request.get()
    return _failed(
        NotFound("route_not_found", f"There is no route {request.method} {request.path[:200]}. See /openapi.yaml.")
    )
