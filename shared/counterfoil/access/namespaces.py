"""Namespaces: the compartments of a workspace that keys are bound to."""

from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.catalog import catalog_changed
from counterfoil.access.records import Namespace as NamespaceRecord
from counterfoil.errors import Conflict, NotFound
from counterfoil.ids import random_id
from counterfoil.memories.counts import last_activity, live_counts
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Name, Page, Query
from counterfoil.storage.cursors import Cursor, cursor_at, place_of
from counterfoil.storage.items import ConditionFailed, Expect, Put, Write

MAX_NAMESPACES = 10_000


class NamespaceIn(Body):
    name: Name = Field(description="Trimmed, and unique in the workspace.")
    require_scope: bool = Field(default=False, description="Refuse a key's calls that send no `scope`.")


class NamespaceQuery(Query):
    cursor: Cursor = None
    limit: int = Field(default=1000, ge=1, le=1000)
    include: Literal["stats"] | None = Field(default=None, description="Adds `memory_count` and `last_activity_at`.")


class Namespace(Answer):
    id: str
    name: str
    is_default: bool
    require_scope: bool
    created_at: datetime
    updated_at: datetime

    @classmethod
    def of(cls, namespace: NamespaceRecord, caller: Caller) -> "Namespace":
        return cls(**dict(namespace), is_default=namespace.id == caller.workspace.default_namespace_id)


class NamespaceWithStats(Namespace):
    memory_count: int
    last_activity_at: datetime | None


class NamespaceList(Page[NamespaceWithStats | Namespace]):
    pass


def namespace_writes(namespace: NamespaceRecord) -> list[Write]:
    return [namespace.create(), Put(namespace.name_key, expect=Expect.ABSENT), catalog_changed(namespace.workspace_id)]


def create_namespace(services: Services, caller: Caller, request: NamespaceIn) -> Namespace:
    if len(caller.catalog) >= MAX_NAMESPACES:
        message = f"A workspace holds up to {MAX_NAMESPACES} namespaces. Use `scope` to keep end users apart."
        raise Conflict("too_many_namespaces", message, limit=MAX_NAMESPACES)
    now, workspace_id = services.now(), caller.workspace.id
    namespace = NamespaceRecord(
        id=random_id(), workspace_id=workspace_id, created_at=now, updated_at=now, **dict(request)
    )
    receipt = new_receipt("namespace.create", workspace_id, caller.provenance, now, [namespace.id])
    try:
        commit_recorded(services, [*namespace_writes(namespace), *receipt.writes()])
    except ConditionFailed:
        message = f"There is already a namespace named {request.name!r}."
        raise Conflict("namespace_name_taken", message, field="name") from None
    return Namespace.of(namespace, caller)


def get_namespace(caller: Caller, namespace_id: str) -> Namespace:
    if namespace_id not in caller.catalog:
        raise NotFound("namespace_not_found", "There is no namespace with that id.")
    return Namespace.of(caller.namespace(namespace_id), caller)


def list_namespaces(services: Services, caller: Caller, query: NamespaceQuery) -> NamespaceList:
    after = place_of("namespaces", query.cursor)
    remaining = [each for each in caller.namespaces.values() if after is None or _order(each.name) > _order(after)]
    remaining.sort(key=lambda namespace: _order(namespace.name))
    rows = [Namespace.of(namespace, caller) for namespace in remaining[: query.limit]]
    next_cursor = cursor_at("namespaces", rows[-1].name) if len(remaining) > len(rows) else None
    return NamespaceList(data=_with_stats(services, caller, rows) if query.include else rows, next_cursor=next_cursor)


def _order(name: str) -> tuple[str, str]:
    return name.casefold(), name


def _with_stats(services: Services, caller: Caller, rows: list[Namespace]) -> list[Namespace]:
    table, workspace_id = services.table, caller.workspace.id
    counts = live_counts(table, workspace_id)
    activity = services.together(*(partial(last_activity, table, workspace_id, row.id) for row in rows))
    return [
        NamespaceWithStats(**dict(row), memory_count=counts[row.id], last_activity_at=latest)
        for row, latest in zip(rows, activity, strict=True)
    ]
