"""What every request passes on its way to its route: the credential, the permission and the rate limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from counterfoil.access.callers import Caller
from counterfoil.access.permissions import Permission, authorize
from counterfoil.api.credentials import identify
from counterfoil.api.dialects import is_b_style
from counterfoil.api.visits import Visit
from counterfoil.control.rates import Rates
from counterfoil.errors import CounterfoilError, NotFound, OverPlan, Unavailable
from counterfoil.timing import timed

if TYPE_CHECKING:
    from counterfoil.api.routing import Route

_MEMORY_PERMISSIONS = (Permission.READ, Permission.WRITE, Permission.EXPORT, Permission.MANAGE_NAMESPACES)
_OPEN_WITHOUT_MEMORY = ("/v1/workspace", "/v1/approvals", "/v1/receipts", "/v1/log", "/api/proof")
_SEARCHES = ("/v1/memories/search", "/v1/recall")
_MCP = "/mcp"
# A tool counts for itself, so that a refusal reaches the model as that tool's error.
_COUNTED_LATER = (("POST", "/v1/memories"), ("POST", "/v1/remember"), ("POST", _MCP))


def is_search(path: str) -> bool:
    return path.removeprefix("/api").startswith(_SEARCHES)


def count_public(visit: Visit, route: "Route") -> None:
    """Health, the description and the console's files are never limited."""
    if route.path.startswith(("/v1/", "/api/")):
        _count_stranger(visit, route)


@contextmanager
def admitted(visit: Visit, route: "Route") -> Iterator[Caller]:
    """Around a route's work. Whatever way that ends, the request has been counted."""
    caller = _identified(visit, route)
    rates = caller.rates
    rates.is_b_style = rates.services is not None and is_b_style(visit)
    rates.owe_request(by_key=caller.key is not None, for_webhooks=_is_for_webhooks(route))
    try:
        with timed("auth"):
            authorize(caller, route.permission)
            _require_memory(caller, route)
        if route.permission is Permission.WRITE and not _stores_text(route):
            rates.owe(writes=1)
        elif route.method == "GET" and route.permission is Permission.READ:
            rates.owe(reads=1)
        # An add and a search count beside their first read. Other routes may do costly work before they have one.
        if not is_search(route.path) and (route.method, route.path) not in _COUNTED_LATER:
            rates.settle()
        yield caller
    except Unavailable as outage:
        raise _as_documented(outage, route) from None
    finally:
        rates.settle()


def _identified(visit: Visit, route: "Route") -> Caller:
    try:
        with timed("auth"):
            caller = identify(visit, agent_keys=route.path == _MCP, with_meter=_stores_text(route))
    except Unavailable as outage:
        raise _as_documented(outage, route) from None
    except CounterfoilError:
        _count_stranger(visit, route)
        raise
    rates = replace(_rates(visit), workspace_id=caller.workspace.id, overrides=caller.workspace.rate_overrides)
    visit.caller = replace(caller, rates=rates)
    return visit.caller


def _rates(visit: Visit) -> Rates:
    return Rates(visit.services, visit.client_address) if visit.services.settings.rate_limits == "on" else Rates()


def _count_stranger(visit: Visit, route: "Route") -> None:
    rates = _rates(visit)
    rates.owe_request(for_webhooks=_is_for_webhooks(route))
    rates.settle()


def _stores_text(route: "Route") -> bool:
    return OverPlan in route.refusals


def _is_for_webhooks(route: "Route") -> bool:
    return route.path.startswith("/v1/webhooks")


def _require_memory(caller: Caller, route: "Route") -> None:
    if caller.workspace.memory_enabled or route.path.startswith(_OPEN_WITHOUT_MEMORY):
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
