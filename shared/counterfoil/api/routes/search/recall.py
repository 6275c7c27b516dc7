"""API B's search and context pack."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.search import context, results

routes = Routes("Search", dialect="b")


@routes.declare("GET", "/v1/recall", Permission.READ)
def recall(call: Call, query: results.RecallQuery) -> results.Results:
    """Search, and get whole memories.

    Importance and confidence weigh in the order. The query `*` lists the newest first.
    """
    return results.recall(call.services, call.caller, query)


@routes.declare("GET", "/v1/memories/search", Permission.READ)
def search_whole_memories(call: Call, query: results.RecallQuery) -> results.Results:
    """The same as `GET /v1/recall`."""
    return results.recall(call.services, call.caller, query)


@routes.declare("POST", "/v1/recall/context", Permission.READ, repeats="harmless")
def recall_context(call: Call, body: context.ContextIn) -> context.ContextPack:
    """Build a context pack for a prompt.

    `context_text` dates and cites each item, and never exceeds `max_tokens`.
    """
    return context.build_context(call.services, call.caller, body)
