"""API B's search and context pack."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.search import context_pack
from counterfoil.features.search import recall as results

routes = Router("Search", dialect="b")


@routes.declare("GET", "/v1/recall", Permission.READ)
def recall(ctx: RequestContext, query: results.RecallQuery) -> results.Results:
    """Search, and get whole memories.

    Importance and confidence weigh in the order. The query `*` lists the newest first.
    """
    return results.recall(ctx, query)


@routes.declare("GET", "/v1/memories/search", Permission.READ)
def search_whole_memories(ctx: RequestContext, query: results.RecallQuery) -> results.Results:
    """The same as `GET /v1/recall`."""
    return results.recall(ctx, query)


@routes.declare("POST", "/v1/recall/context", Permission.READ, repeats="harmless")
def recall_context(ctx: RequestContext, body: context_pack.ContextIn) -> context_pack.ContextPack:
    """Build a context pack for a prompt.

    `context_text` dates and cites each item, and never exceeds `max_tokens`.
    """
    return context_pack.build_context(ctx, body)
