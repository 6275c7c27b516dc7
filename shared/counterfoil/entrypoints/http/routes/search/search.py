"""Search."""

from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.search import search

routes = Router("Search")


@routes.declare("POST", "/v1/memories/search", Permission.READ, repeats="harmless")
def search_memories(ctx: RequestContext, body: search.SearchIn) -> search.MemorySearchResult:
    """Search memories by meaning and by keyword.

    Filters apply before the cut to `k`. No hit is returned unless the search's own receipt has been committed.
    """
    return search.search_memories(ctx, body)
