"""Add, list, get and delete."""

from counterfoil.access.permissions import Permission
from counterfoil.api.dialects import is_b_style
from counterfoil.api.routing import Routes, parsed
from counterfoil.api.visits import Call, Reply
from counterfoil.control.guard import GUARD_REFUSALS
from counterfoil.memories.fields import InScope, MemoryIn
from counterfoil.memories.reading import counted_listing, listing
from counterfoil.memories.reading.views import Memory, MemoryAccepted
from counterfoil.memories.removal import forgetting
from counterfoil.memories.store import present_memory
from counterfoil.memories.texts import text_of
from counterfoil.memories.writing import adding, batches, remembering

routes = Routes("Memories")


@routes.declare(
    "POST",
    "/v1/memories",
    Permission.WRITE,
    statuses=(202, 200, 201),
    refusals=GUARD_REFUSALS,
    repeats="by_use_case",
    dialect="shared",
)
def add_memory(call: Call, body: MemoryIn) -> Reply[MemoryAccepted | remembering.Remembered]:
    """Add a memory.

    It is durable on return, and searchable once its job is `done`. A duplicate answers 200 with the original's ids.
    A B-style call is the same as `POST /v1/remember`.
    """
    if is_b_style(call.visit):
        return Reply(remembering.remember(call.services, call.caller, body), 201)
    accepted = adding.add_memory(call.services, call.caller, body)
    return Reply(accepted, 200 if accepted.duplicate else 202)


@routes.declare(
    "POST",
    "/v1/remember",
    Permission.WRITE,
    statuses=(201,),
    refusals=GUARD_REFUSALS,
    repeats="by_use_case",
    dialect="b",
)
def remember(call: Call, body: MemoryIn) -> remembering.Remembered:
    """Add a memory that is searchable on return."""
    return remembering.remember(call.services, call.caller, body)


@routes.declare(
    "POST", "/v1/memories/batch", Permission.WRITE, statuses=(202,), refusals=GUARD_REFUSALS, repeats="by_use_case"
)
def add_batch(call: Call, body: batches.BatchIn) -> batches.BatchAccepted:
    """Add up to 100 memories.

    Their order is their order in the run. A wrong one gets an error in its place, and the others are stored.
    """
    return batches.add_batch(call.services, call.caller, body)


@routes.declare("GET", "/v1/memories", Permission.READ, dialect="shared")
def list_memories(call: Call, query: counted_listing.CountedQuery) -> listing.MemoryList | counted_listing.CountedList:
    """List ready memories, newest first.

    A B-style call also gets `memories` and `total`. So does one that sends any of B's filters.
    """
    if is_b_style(call.visit) or query.model_fields_set - listing.ListQuery.model_fields.keys():
        return counted_listing.list_counted(call.services, call.caller, query)
    plain = parsed(listing.ListQuery, query.model_dump(exclude_unset=True), "query")
    return listing.list_memories(call.services, call.caller, plain)


@routes.declare("GET", "/v1/memories/{memory_id}", Permission.READ)
def get_memory(call: Call, memory_id: str, query: InScope) -> Memory:
    """Get a memory, with its whole content."""
    memory = present_memory(call.services, call.caller, memory_id, query.scope).record
    return Memory.of(memory, text_of(call.services, memory))


@routes.declare("DELETE", "/v1/memories/{memory_id}", Permission.WRITE, repeats="by_use_case")
def delete_memory(call: Call, memory_id: str, query: forgetting.DeleteQuery) -> forgetting.MemoryDeleted:
    """Delete a memory.

    It is gone at once from every read. It can be restored, unless `mode` is `hard_delete` or `redact`.
    """
    return forgetting.forget(call.services, call.caller, memory_id, forgetting.ForgetIn(**vars(query)))
