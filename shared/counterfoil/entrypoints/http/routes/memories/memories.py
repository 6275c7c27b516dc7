"""Add, list, get and delete."""

from counterfoil.domain.drafts import MemoryIn, ScopeQuery
from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.dialects import is_b_style
from counterfoil.entrypoints.http.request import Reply, Request
from counterfoil.entrypoints.http.routing import Router, parsed
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.write_policy import WRITE_POLICY_ERRORS
from counterfoil.features.memories import add, batch, forget
from counterfoil.features.memories.schemas import Memory, MemoryAccepted
from counterfoil.features.search import listing
from counterfoil.features.search import listing as counted_listing

routes = Router("Memories")


@routes.declare(
    "POST",
    "/v1/memories",
    Permission.WRITE,
    statuses=(202, 200, 201),
    refusals=WRITE_POLICY_ERRORS,
    repeats="by_use_case",
    dialect="shared",
)
def add_memory(ctx: RequestContext, request: Request, body: MemoryIn) -> Reply[MemoryAccepted | add.Remembered]:
    """Add a memory.

    It is durable on return, and searchable once its job is `done`. A duplicate answers 200 with the original's ids.
    A B-style call is the same as `POST /v1/remember`.
    """
    if is_b_style(request):
        return Reply(add.remember(ctx, body), 201)
    accepted = add.add_memory(ctx, body)
    return Reply(accepted, 200 if accepted.duplicate else 202)


@routes.declare(
    "POST",
    "/v1/remember",
    Permission.WRITE,
    statuses=(201,),
    refusals=WRITE_POLICY_ERRORS,
    repeats="by_use_case",
    dialect="b",
)
def remember(ctx: RequestContext, body: MemoryIn) -> add.Remembered:
    """Add a memory that is searchable on return."""
    return add.remember(ctx, body)


@routes.declare(
    "POST", "/v1/memories/batch", Permission.WRITE, statuses=(202,), refusals=WRITE_POLICY_ERRORS, repeats="by_use_case"
)
def add_batch(ctx: RequestContext, body: batch.BatchIn) -> batch.BatchAccepted:
    """Add up to 100 memories.

    Their order is their order in the run. A wrong one gets an error in its place, and the others are stored.
    """
    return batch.add_batch(ctx, body)


@routes.declare("GET", "/v1/memories", Permission.READ, dialect="shared")
def list_memories(
    ctx: RequestContext, request: Request, query: counted_listing.CountedQuery
) -> listing.MemoryList | counted_listing.CountedList:
    """List ready memories, newest first.

    A B-style call also gets `memories` and `total`. So does one that sends any of B's filters.
    """
    if is_b_style(request) or query.model_fields_set - listing.ListQuery.model_fields.keys():
        return counted_listing.list_counted(ctx, query)
    plain = parsed(listing.ListQuery, query.model_dump(exclude_unset=True), "query")
    return listing.list_memories(ctx, plain)


@routes.declare("GET", "/v1/memories/{memory_id}", Permission.READ)
def get_memory(ctx: RequestContext, memory_id: str, query: ScopeQuery) -> Memory:
    """Get a memory, with its whole content."""
    memory = ctx.store.memories.get_present_for(ctx.principal, memory_id, query.scope).record
    return Memory.of(memory, ctx.store.memories.text(memory))


@routes.declare("DELETE", "/v1/memories/{memory_id}", Permission.WRITE, repeats="by_use_case")
def delete_memory(ctx: RequestContext, memory_id: str, query: forget.DeleteQuery) -> forget.MemoryDeleted:
    """Delete a memory.

    It is gone at once from every read. It can be restored, unless `mode` is `hard_delete` or `redact`.
    """
    return forget.forget(ctx, memory_id, forget.ForgetIn(**vars(query)))
