"""What every request passes on its way to its route: the credential, the permission and the rate limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from counterfoil.common.observability import timed
from counterfoil.domain.errors import CounterfoilError, NotFound, OverPlan, Unavailable
from counterfoil.domain.principal import Permission, Principal, authorize
from counterfoil.domain.usage import Meter
from counterfoil.entrypoints.http.credentials import identify
from counterfoil.entrypoints.http.dialects import is_b_style
from counterfoil.entrypoints.http.request import Request
from counterfoil.features.context import RequestContext
from counterfoil.features.quotas.rate_limits import TableRateLimiter

if TYPE_CHECKING:
    from counterfoil.entrypoints.http.routing import Route


_MEMORY_PERMISSIONS = (Permission.READ, Permission.WRITE, Permission.EXPORT, Permission.MANAGE_NAMESPACES)
_OPEN_WITHOUT_MEMORY = ("/v1/workspace", "/v1/approvals", "/v1/receipts", "/v1/log", "/api/proof")
_SEARCHES = ("/v1/memories/search", "/v1/recall")
_MCP = "/mcp"
# A tool counts for itself, so that a refusal reaches the model as that tool's error.
_COUNTED_LATER = (("POST", "/v1/memories"), ("POST", "/v1/remember"), ("POST", _MCP))


def is_search(path: str) -> bool:
    return path.removeprefix("/api").startswith(_SEARCHES)


def count_public(request: Request, route: "Route") -> None:
    """Health, the description and the console's files are never limited."""
    if route.path.startswith(("/v1/", "/api/")):
        _count_stranger(request, route)


@contextmanager
def admitted(request: Request, route: "Route") -> Iterator[RequestContext]:
    """Around a route's work. Whatever way that ends, the request has been counted."""
    principal, meter = _identified(request, route)
    rates = replace(_rates(request), workspace_id=principal.workspace.id, overrides=principal.workspace.rate_overrides)
    rates.is_xmemo = rates.services is not None and is_b_style(request)
    rates.add_request(by_key=principal.key is not None, for_webhooks=_is_for_webhooks(route))
    try:
        with timed("auth"):
            authorize(principal, route.permission)
            _require_memory(principal, route)
        if route.permission is Permission.WRITE and not _stores_text(route):
            rates.add_cost(writes=1)
        elif route.method == "GET" and route.permission is Permission.READ:
            rates.add_cost(reads=1)
        # An add and a search count beside their first read. Other routes may do costly work before they have one.
        if not is_search(route.path) and (route.method, route.path) not in _COUNTED_LATER:
            rates.enforce()
        yield RequestContext(request.services, principal, rates, meter)
    except Unavailable as outage:
        raise _as_documented(outage, route) from None
    finally:
        rates.enforce()


def _identified(request: Request, route: "Route") -> tuple[Principal, Meter | None]:
    try:
        with timed("auth"):
            principal, meter = identify(request, agent_keys=route.path == _MCP, with_meter=_stores_text(route))
    except Unavailable as outage:
        raise _as_documented(outage, route) from None
    except CounterfoilError:
        _count_stranger(request, route)
        raise
    request.principal = principal
    return principal, meter


def _rates(request: Request) -> TableRateLimiter:
    return (
        TableRateLimiter(request.services, request.client_address)
        if request.services.settings.rate_limits == "on"
        else TableRateLimiter()
    )


def _count_stranger(request: Request, route: "Route") -> None:
    rates = _rates(request)
    rates.add_request(for_webhooks=_is_for_webhooks(route))
    rates.enforce()


def _stores_text(route: "Route") -> bool:
    return OverPlan in route.refusals


def _is_for_webhooks(route: "Route") -> bool:
    return route.path.startswith("/v1/webhooks")


def _require_memory(principal: Principal, route: "Route") -> None:
    if principal.workspace.memory_enabled or route.path.startswith(_OPEN_WITHOUT_MEMORY):
        return
    if route.permission in _MEMORY_PERMISSIONS:
        message = "Memory is turned off in this workspace. An owner or admin can set `memory_enabled`."
        raise NotFound("feature_not_enabled", message)


def _as_documented(outage: Unavailable, route: "Route") -> Unavailable:
    """A table that is down fails at a request's first read, and the answer is still the code of that route."""
    if outage.code != "storage_unavailable":
        return outage
    if _is_for_webhooks(route):
        code, consequence = "memory_unavailable", "The webhooks could not be reached. Nothing was changed."
    elif is_search(route.path):
        code, consequence = "recall_receipt_unavailable", "The search could not be recorded."
    elif route.permission is Permission.WRITE:
        code, consequence = "receipt_unavailable", "The write could not be recorded."
    else:
        return outage
    return Unavailable(code, f"{consequence} {outage.message} Try again.")
