"""MCP over Streamable HTTP."""

import json
from typing import Literal

from aws_lambda_powertools.event_handler import Response

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call, Visit, json_response
from counterfoil.control.guard import GUARD_REFUSALS
from counterfoil.errors import Forbidden, Invalid
from counterfoil.mcp import connections, protocol
from counterfoil.mcp.wire import Code, error_reply
from counterfoil.shapes import Answer

routes = Routes("MCP")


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
    if visit.header("origin") not in (None, f"http://{visit.header('host')}", f"https://{visit.header('host')}"):
        raise Forbidden("origin_not_allowed", "A page of another site may not call /mcp.")
    try:
        message = visit.json
    except Invalid as error:
        return json_response(400, json.dumps(error_reply(None, Code.PARSE_ERROR, error.message)), {})
    status, reply = protocol.answer(
        message, visit.header, lambda: connections.connect(call.services, call.caller, query)
    )
    return json_response(status, json.dumps(reply, ensure_ascii=False) if reply else "", {})


@routes.declare("GET", "/mcp", Permission.PUBLIC, statuses=(405,))
def open_mcp_stream(visit: Visit) -> Response[str]:
    """Tell an MCP client that there is no event stream."""
    return _only_post()


@routes.declare("DELETE", "/mcp", Permission.PUBLIC, statuses=(405,))
def end_mcp_session(visit: Visit) -> Response[str]:
    """Tell an MCP client that there is no session to end."""
    return _only_post()


def _only_post() -> Response[str]:
    error = {"code": "method_not_allowed", "message": "/mcp has no streams or sessions. Use POST.", "details": {}}
    return json_response(405, json.dumps({"error": error}), {"Allow": "POST"})
