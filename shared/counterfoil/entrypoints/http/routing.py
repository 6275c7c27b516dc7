"""How a route is declared. Its handler's signature says what it takes and gives, and its docstring describes it.

A handler's parameters are known by name: `call` (or `visit`, on a public route), `body`, `query`, and the path's own.
"""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal, TypeVar, get_type_hints

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.router import APIGatewayRouter
from pydantic import BaseModel, ValidationError

from counterfoil.domain.errors import CounterfoilError
from counterfoil.domain.principal import Permission
from counterfoil.domain.schemas import invalid_request
from counterfoil.entrypoints.http.idempotency import once_for, replaying
from counterfoil.entrypoints.http.middleware import admitted, count_public
from counterfoil.entrypoints.http.request import Reply, Request, RouteDialect, json_response
from counterfoil.features.context import RequestContext
from counterfoil.features.identity.agents import register_new_agent

Handler = TypeVar("Handler", bound=Callable[..., Any])
Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]

Repeats = Literal["replayed", "by_use_case", "harmless"]
"""What an `Idempotency-Key` does. `replayed`: the response is kept and sent again, so it must hold no memory's text.
`by_use_case`: the use case commits `caller.once` with its write. `harmless`: the route changes nothing."""

current_request: ContextVar[Request] = ContextVar("current_visit")


@dataclass(frozen=True)
class Route:
    method: Method
    path: str
    """As OpenAPI writes it: `/v1/memories/{memory_id}`."""
    permission: Permission
    handler: Callable[..., Any]
    tag: str
    statuses: Sequence[int]
    """Those of success, the usual one first."""
    refusals: Sequence[type[CounterfoilError]]
    """Those that the route has beyond what every route has."""
    repeats: Repeats
    dialect: RouteDialect
    own_failure: type[BaseModel] | None
    """What a 400 or a 404 may hold in place of the usual envelope, where the route speaks another protocol."""

    @cached_property
    def takes(self) -> dict[str, Any]:
        return get_type_hints(self.handler)

    def serve(self, **path_values: str) -> Response[Any]:
        request = current_request.get()
        request.route_dialect = self.dialect
        if self.permission is Permission.PUBLIC:
            count_public(request, self)
            return self._respond(request, None, path_values)
        with admitted(request, self) as ctx:
            return self._serve(request, ctx, path_values)

    def _serve(self, request: Request, ctx: RequestContext, path_values: dict[str, str]) -> Response[Any]:
        once = None if self.repeats == "harmless" else once_for(request, ctx.principal)
        if once and self.repeats == "by_use_case":
            ctx, once = replace(ctx, idempotency=once), None
        elif once and self.method == "POST":
            ctx = replace(ctx, claim=once)
        respond = partial(self._respond, request, ctx, path_values)
        response = replaying(once, respond) if once else respond()
        if self.permission in (Permission.READ, Permission.WRITE):
            register_new_agent(ctx)
        return response

    def _respond(self, request: Request, ctx: RequestContext | None, path_values: dict[str, str]) -> Response[Any]:
        arguments = {
            name: each for name, each in {"ctx": ctx, "request": request, **path_values}.items() if name in self.takes
        }
        if "query" in self.takes:
            given = {name: values[0] if len(values) == 1 else values for name, values in request.query.items()}
            arguments["query"] = parsed(self.takes["query"], given, "query")
        if "body" in self.takes:
            arguments["body"] = parsed(self.takes["body"], request.json, "body")
        result = self.handler(**arguments)
        if isinstance(result, Response):
            return result
        reply = result if isinstance(result, Reply) else Reply(result)
        body = reply.body.model_dump_json(by_alias=True)
        return json_response(reply.status or self.statuses[0], body, reply.headers, reply.cookies)


class Router(APIGatewayRouter):
    def __init__(self, tag: str, dialect: RouteDialect = "a") -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.tag = tag
        self.dialect = dialect
        self.declared: list[Route] = []

    def declare(
        self,
        method: Method,
        path: str,
        permission: Permission,
        *,
        statuses: Sequence[int] = (200,),
        refusals: Sequence[type[CounterfoilError]] = (),
        repeats: Repeats = "replayed",
        dialect: RouteDialect | None = None,
        own_failure: type[BaseModel] | None = None,
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            route = Route(
                method,
                path,
                permission,
                handler,
                self.tag,
                statuses,
                refusals,
                repeats,
                dialect or self.dialect,
                own_failure,
            )
            self.declared.append(route)
            self.route(re.sub(r"\{(\w+)\}", r"<\1>", path), method)(route.serve)
            return handler

        return register


M = TypeVar("M", bound=BaseModel)


def parsed(shape: type[M], given: Any, place: str) -> M:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        raise invalid_request(error, place) from None
