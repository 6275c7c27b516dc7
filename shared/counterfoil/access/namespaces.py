"""Namespaces: the compartments of a workspace that keys are bound to."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import Any, Literal

from pydantic import Field, model_validator

from counterfoil.access.callers import Caller
from counterfoil.access.catalog import catalog_changed
from counterfoil.access.permissions import Permission, authorize
from counterfoil.access.records import Namespace as NamespaceRecord
from counterfoil.control.policies import SensitiveOverride
from counterfoil.errors import Conflict, NotFound
from counterfoil.ids import random_id
from counterfoil.memories.counts import last_activity, live_counts
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Name, Page, Query, invalid_field
from counterfoil.storage.cursors import Cursor, cursor_at, place_of
from counterfoil.storage.items import ConditionFailed, Delete, Expect, Put, Write
from counterfoil.storage.records import Stored, load
from counterfoil.storage.transactions import retrying

MAX_NAMESPACES = 10_000

_OVERRIDE = "In place of the workspace's mode: one for every kind, or one by kind. Only a session sets it."


class NamespaceIn(Body):
    name: Name = Field(description="Trimmed, and unique in the workspace.")
    require_scope: bool = Field(default=False, description="Refuse a key's calls that send no `scope`.")
    sensitive_data: SensitiveOverride | None = Field(default=None, description=_OVERRIDE)


class NamespacePatch(Body):
    name: Name | None = None
    require_scope: bool | None = None
    sensitive_data: SensitiveOverride | None = Field(default=None, description=f"{_OVERRIDE} Null takes it away.")

    @model_validator(mode="before")
    @classmethod
    def _null_clears(cls, given: Any) -> Any:
        is_cleared = isinstance(given, dict) and given.get("sensitive_data", {}) is None
        return given | {"sensitive_data": {}} if is_cleared else given


class NamespaceQuery(Query):
    cursor: Cursor = None
    limit: int = Field(default=1000, ge=1, le=1000)
    include: Literal["stats"] | None = Field(default=None, description="Adds `memory_count` and `last_activity_at`.")


class Namespace(Answer):
    id: str
    name: str
    is_default: bool
    require_scope: bool
    sensitive_data: SensitiveOverride | None
    moving_to: str | None = Field(description="Set while it is being deleted and its memories are on their way.")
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
    if request.sensitive_data:
        authorize(caller, Permission.ADMIN)
    now, workspace_id = services.now(), caller.workspace.id
    namespace = NamespaceRecord(
        id=random_id(),
        workspace_id=workspace_id,
        created_at=now,
        updated_at=now,
        created_by_key=caller.provenance.app_id,
        **dict(request),
    )
    receipt = new_receipt("namespace.create", workspace_id, caller.provenance, now, [namespace.id])
    try:
        commit_recorded(services, [*namespace_writes(namespace), *receipt.writes()])
    except ConditionFailed:
        raise _name_taken(request.name) from None
    return Namespace.of(namespace, caller)


def update_namespace(services: Services, caller: Caller, namespace_id: str, request: NamespacePatch) -> Namespace:
    values = {name: value for name, value in request if value is not None}
    if not values:
        raise invalid_field("name", "send `name`, `require_scope` or `sensitive_data`")
    if "sensitive_data" in values:
        authorize(caller, Permission.ADMIN)
        values["sensitive_data"] = request.sensitive_data or None

    def attempt() -> Namespace:
        if first := caller.first_answer(Namespace):
            return first
        found, now = stored_namespace(services, caller, namespace_id), services.now()
        old, new = found.record, found.record.changed(**values, updated_at=now)
        writes: list[Write] = [found.replace(new), catalog_changed(new.workspace_id)]
        if new.name != old.name:
            if services.table.get(new.name_key):
                raise _name_taken(new.name)
            writes += [Delete(old.name_key), Put(new.name_key, expect=Expect.ABSENT)]
        settings = {name: value for name, value in values.items() if name != "name"}
        receipt = new_receipt(
            "namespace.update", new.workspace_id, caller.provenance, now, [new.id], changed=sorted(values), **settings
        )
        answer = Namespace.of(new, caller)
        commit_recorded(services, [*writes, *receipt.writes(), *caller.keeping(answer)])
        return answer

    return retrying(attempt)


def stored_namespace(services: Services, caller: Caller, namespace_id: str) -> Stored[NamespaceRecord]:
    """One that the caller manages, fresh from the table."""
    found = load(services.table, NamespaceRecord, NamespaceRecord.key_for(caller.workspace.id, namespace_id))
    if found is None:
        raise _no_such_namespace()
    caller.managed_namespace(namespace_id)
    return found


def get_namespace(caller: Caller, namespace_id: str) -> Namespace:
    if namespace_id not in caller.catalog:
        raise _no_such_namespace()
    return Namespace.of(caller.managed_namespace(namespace_id), caller)


def list_namespaces(services: Services, caller: Caller, query: NamespaceQuery) -> NamespaceList:
    after = place_of("namespaces", query.cursor)
    known = caller.managed_namespaces.values()
    remaining = in_order(each for each in known if after is None or _order(each.name) > _order(after))
    rows = [Namespace.of(namespace, caller) for namespace in remaining[: query.limit]]
    next_cursor = cursor_at("namespaces", rows[-1].name) if len(remaining) > len(rows) else None
    return NamespaceList(data=_with_stats(services, caller, rows) if query.include else rows, next_cursor=next_cursor)


def in_order(namespaces: Iterable[NamespaceRecord]) -> list[NamespaceRecord]:
    return sorted(namespaces, key=lambda namespace: _order(namespace.name))


def _name_taken(name: str) -> Conflict:
    return Conflict("namespace_name_taken", f"There is already a namespace named {name!r}.", field="name")


def _no_such_namespace() -> NotFound:
    return NotFound("namespace_not_found", "There is no namespace with that id.")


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
