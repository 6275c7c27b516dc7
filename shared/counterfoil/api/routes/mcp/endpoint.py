"""MCP over Streamable HTTP."""

import json
import re
from functools import partial
from typing import Literal

from aws_lambda_powertools.event_handler import Response

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call, Visit, json_response
from counterfoil.control.guard import GUARD_REFUSALS
from counterfoil.errors import Forbidden, Invalid
from counterfoil.mcp import batches, connections, protocol
from counterfoil.mcp.wire import Code, error_reply
from counterfoil.shapes import Answer

routes = Routes("MCP")

_HOST_WITHOUT_DNS = re.compile(r"(localhost|[0-9.]+|\[[0-9a-f:.]+\])(:[0-9]+)?")


class RpcProblem(Answer):
    code: int
    message: str


class RpcFailure(Answer):
    """A JSON-RPC error."""

    jsonrpc: Literal["2.0"]
    id: str | int | None
    error: RpcProblem


@routes.declare(
    "POST",
    "/mcp",
    Permission.READ,
    statuses=(200, 202),
    refusals=GUARD_REFUSALS,
    repeats="by_use_case",
    own_failure=RpcFailure,
)
def call_mcp(call: Call, query: connections.Binding) -> Response[str]:
    """Send one MCP message.

    The body is a JSON-RPC request, answered with JSON, or a notification, answered with 202. Agent keys work here.
    """
    visit = call.visit
    _check_origin(visit)
    try:
        message = visit.json
    except Invalid as error:
        return json_response(400, json.dumps(error_reply(None, Code.PARSE_ERROR, error.message)), {})
    connect = partial(connections.connect, call.services, binding=query)
    if isinstance(message, list):
        status, reply = batches.answer(message, visit.header, call.caller, connect)
    else:
        status, reply = protocol.answer(message, visit.header, partial(connect, call.caller))
    return json_response(status, json.dumps(reply, ensure_ascii=False) if reply else "", {})


@routes.declare("GET", "/mcp", Permission.PUBLIC, statuses=(405,), refusals=(Forbidden,))
def open_mcp_stream(visit: Visit) -> Response[str]:
    """Tell an MCP client that there is no event stream."""
    return _only_post(visit)


@routes.declare("DELETE", "/mcp", Permission.PUBLIC, statuses=(405,), refusals=(Forbidden,))
def end_mcp_session(visit: Visit) -> Response[str]:
    """Tell an MCP client that there is no session to end."""
    return _only_post(visit)


def _check_origin(visit: Visit) -> None:
    """A page that rebinds its own name to this server sends that name as the host too. Only TLS tells it apart."""
    host = visit.header("host") or ""
    schemes = ("https", "http") if _HOST_WITHOUT_DNS.fullmatch(host) else ("https",)
    if visit.header("origin") not in (None, *(f"{scheme}://{host}" for scheme in schemes)):
        raise Forbidden("origin_not_allowed", "A page of another site may not call /mcp.")


def _only_post(visit: Visit) -> Response[str]:
    _check_origin(visit)
    error = {"code": "method_not_allowed", "message": "/mcp has no streams or sessions. Use POST.", "details": {}}
    return json_response(405, json.dumps({"error": error}), {"Allow": "POST"})
