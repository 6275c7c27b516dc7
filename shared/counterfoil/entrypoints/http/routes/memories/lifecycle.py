"""Update, forget, restore and history."""

import re

from counterfoil.domain.drafts import ScopeQuery
from counterfoil.domain.principal import Permission
from counterfoil.domain.schemas import invalid_field
from counterfoil.entrypoints.http.request import Request
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.write_policy import WRITE_POLICY_ERRORS
from counterfoil.features.memories import forget, history, update
from counterfoil.features.memories.update import MemoryEdited

routes = Router("Lifecycle", dialect="b")

_MEMORY = "/v1/memories/{memory_id}"


@routes.declare("PATCH", _MEMORY, Permission.WRITE, refusals=WRITE_POLICY_ERRORS, repeats="by_use_case")
def update_memory(
    ctx: RequestContext, request: Request, memory_id: str, query: ScopeQuery, body: update.UpdateIn
) -> MemoryEdited:
    """Update a memory.

    The new version is searchable on return. Send the `version` that you read, in the body or as `If-Match`, and the
    answer is 409 `version_conflict` if somebody else has changed the memory since.
    """
    checked = body.model_copy(update={"version": _expected_version(request, body.version)})
    return update.update_memory(ctx, memory_id, query.scope, checked)


@routes.declare("POST", f"{_MEMORY}/forget", Permission.WRITE, repeats="by_use_case")
def forget_memory(
    ctx: RequestContext, memory_id: str, query: ScopeQuery, body: forget.ForgetIn
) -> forget.MemoryDeleted:
    """Forget a memory.

    It is gone at once from every read. `hard_delete` and `redact` cannot be undone.
    """
    scoped = body.model_copy(update={"scope": _one_scope(query.scope, body.scope)})
    return forget.forget(ctx, memory_id, scoped)


@routes.declare("POST", f"{_MEMORY}/restore", Permission.WRITE, refusals=WRITE_POLICY_ERRORS, repeats="by_use_case")
def restore_memory(ctx: RequestContext, memory_id: str, query: ScopeQuery, body: update.RestoreIn) -> MemoryEdited:
    """Restore a deleted or expired memory.

    It works for the workspace's `retention_days`, and the memory is searchable on return.
    """
    scoped = body.model_copy(update={"scope": _one_scope(query.scope, body.scope)})
    return update.restore(ctx, memory_id, scoped)


@routes.declare("GET", f"{_MEMORY}/history", Permission.READ, dialect="a")
def get_history(ctx: RequestContext, memory_id: str, query: history.HistoryQuery) -> history.MemoryHistory:
    """List a memory's versions, oldest first, each with its receipt."""
    return history.history_of(ctx, memory_id, query)


def _one_scope(in_query: str | None, in_body: str | None) -> str | None:
    if in_query and in_body and in_query != in_body:
        raise invalid_field("scope", "differs between the query and the body")
    return in_query or in_body


def _expected_version(request: Request, in_body: int | None) -> int | None:
    header = request.header("if-match")
    if header in (None, "*"):
        return in_body
    match = re.fullmatch(r'(?:W/)?"?([0-9]{1,10})"?', header or "")
    if match is None or in_body not in (None, int(match[1])):
        raise invalid_field("if-match", "must be a version number, and the same as any `version` in the body")
    return int(match[1])
