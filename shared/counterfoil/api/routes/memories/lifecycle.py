"""Update, forget, restore and history."""

import re

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call, Visit
from counterfoil.control.guard import GUARD_REFUSALS
from counterfoil.memories.fields import InScope
from counterfoil.memories.reading import history
from counterfoil.memories.removal import forgetting
from counterfoil.memories.writing import restoring, updating
from counterfoil.memories.writing.editing import MemoryEdited
from counterfoil.shapes import invalid_field

routes = Routes("Lifecycle", dialect="b")

_MEMORY = "/v1/memories/{memory_id}"


@routes.declare("PATCH", _MEMORY, Permission.WRITE, refusals=GUARD_REFUSALS, repeats="by_use_case")
def update_memory(call: Call, memory_id: str, query: InScope, body: updating.UpdateIn) -> MemoryEdited:
    """Update a memory.

    The new version is searchable on return. Send the `version` that you read, in the body or as `If-Match`, and the
    answer is 409 `version_conflict` if somebody else has changed the memory since.
    """
    checked = body.model_copy(update={"version": _expected_version(call.visit, body.version)})
    return updating.update_memory(call.services, call.caller, memory_id, query.scope, checked)


@routes.declare("POST", f"{_MEMORY}/forget", Permission.WRITE, repeats="by_use_case")
def forget_memory(call: Call, memory_id: str, query: InScope, body: forgetting.ForgetIn) -> forgetting.MemoryDeleted:
    """Forget a memory.

    It is gone at once from every read. `hard_delete` and `redact` cannot be undone.
    """
    scoped = body.model_copy(update={"scope": _one_scope(query.scope, body.scope)})
    return forgetting.forget(call.services, call.caller, memory_id, scoped)


@routes.declare("POST", f"{_MEMORY}/restore", Permission.WRITE, refusals=GUARD_REFUSALS, repeats="by_use_case")
def restore_memory(call: Call, memory_id: str, query: InScope, body: restoring.RestoreIn) -> MemoryEdited:
    """Restore a deleted or expired memory.

    It works for the workspace's `retention_days`, and the memory is searchable on return.
    """
    scoped = body.model_copy(update={"scope": _one_scope(query.scope, body.scope)})
    return restoring.restore(call.services, call.caller, memory_id, scoped)


@routes.declare("GET", f"{_MEMORY}/history", Permission.READ, dialect="a")
def get_history(call: Call, memory_id: str, query: history.HistoryQuery) -> history.MemoryHistory:
    """List a memory's versions, oldest first, each with its receipt."""
    return history.history_of(call.services, call.caller, memory_id, query)


def _one_scope(in_query: str | None, in_body: str | None) -> str | None:
    if in_query and in_body and in_query != in_body:
        raise invalid_field("scope", "differs between the query and the body")
    return in_query or in_body


def _expected_version(visit: Visit, in_body: int | None) -> int | None:
    header = visit.header("if-match")
    if header in (None, "*"):
        return in_body
    match = re.fullmatch(r'(?:W/)?"?([0-9]{1,10})"?', header or "")
    if match is None or in_body not in (None, int(match[1])):
        raise invalid_field("if-match", "must be a version number, and the same as any `version` in the body")
    return int(match[1])
