"""Search."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.search import recall

routes = Routes("Search")


@routes.declare("POST", "/v1/memories/search", Permission.READ, repeats="harmless")
def search_memories(call: Call, body: recall.SearchIn) -> recall.MemorySearchResult:
    """Search memories by meaning and by keyword.

    Filters apply before the cut to `k`. No hit is returned unless the search's own receipt has been committed.
    """
    return recall.search_memories(call.services, call.caller, body)
