"""The operator's use cases: create, list, change and delete workspaces."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any

from counterfoil.common.iterables import chunks
from counterfoil.domain.errors import Conflict, Invalid, NotFound
from counterfoil.domain.identity import (
    WORKSPACE_DIRECTORY,
    Limits,
    MemberRecord,
    NamespaceRecord,
    RateOverrides,
    TokenPrefix,
    WorkspaceRecord,
    WorkspaceStatus,
    workspace_partition,
)
from counterfoil.domain.ids import random_id
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import new_receipt
from counterfoil.domain.schemas import Name, RequestBody, ResponseBody
from counterfoil.features.context import Services, commit_with_receipt
from counterfoil.features.identity.keys import KeyIn, mint_key
from counterfoil.features.identity.namespaces import namespace_writes
from counterfoil.features.identity.passwords import Password, hash_password
from counterfoil.features.identity.sessions import LINK_LIFETIME, Email, issue_pass
from counterfoil.ports.table import MAX_TRANSACTION_ACTIONS, Delete, Key, Put, Table, Write
from counterfoil.storage.outbox import TaskKind, kind_of, new_task
from counterfoil.storage.repository import load, load_many, scan_partition
from counterfoil.storage.unit_of_work import retry_on_conflict
from counterfoil.storage.workspace_contents import blob_folders, items_of, own_keys

_UNFINISHED: dict[WorkspaceStatus, str] = {
    "deleting": "The workspace is partly deleted. Run `counterfoil workspace delete` again to finish.",
    "leaving": "The workspace is being moved. Run `counterfoil workspace move` again, or `resume` to keep it here.",
    "arriving": "This is the copy of an unfinished move. Run `counterfoil workspace move` again, or `delete` it.",
}
INDEX_TASKS: tuple[TaskKind, ...] = ("ingest", "purge", "scrub", "unindex")
"""These take out of the index whatever the table no longer holds, so they are left to run."""


class WorkspaceIn(RequestBody):
    name: Name
    owner_email: Email
    password: Password | None = None


class WorkspaceCreated(ResponseBody):
    workspace_id: str
    namespace_id: str
    key_id: str
    api_key: str
    link_token: str | None = None


def has_workspaces(table: Table) -> bool:
    return bool(table.query(WORKSPACE_DIRECTORY, limit=1))


def create_workspace(
    services: Services, request: WorkspaceIn, *, with_link: bool = False, invite: bool = False
) -> WorkspaceCreated:
    """A workspace with its owner, default namespace and first key, and if asked a one-time link.

    The link of `with_link` signs the owner in, and that of `invite` has them choose a password.
    """
    now = services.now()
    workspace = WorkspaceRecord(id=random_id(), name=request.name, default_namespace_id=random_id(), created_at=now)
    namespace = NamespaceRecord(
        id=workspace.default_namespace_id, workspace_id=workspace.id, name="default", created_at=now, updated_at=now
    )
    owner = MemberRecord(
        id=random_id(),
        workspace_id=workspace.id,
        email=request.owner_email,
        role="owner",
        password_hash=hash_password(request.password) if request.password else None,
        invited=invite,
        created_at=now,
    )
    token, key = mint_key(workspace.id, KeyIn(name="First key"), [namespace.id], owner.id, now)
    link = (
        issue_pass(TokenPrefix.LINK, owner, now + LINK_LIFETIME, sets_password=invite) if with_link or invite else None
    )
    receipt = new_receipt("workspace.create", workspace.id, Provenance(user_id=owner.id), now, [], key_id=key.id)
    commit_with_receipt(
        services,
        [
            workspace.create(),
            Put(Key(WORKSPACE_DIRECTORY, workspace.id)),
            *namespace_writes(namespace),
            owner.create(),
            Put(owner.email_key, owner.id),
            key.create(),
            *([link.write] if link else []),
            *services.store.receipts.create(receipt),
        ],
    )
    return WorkspaceCreated(
        workspace_id=workspace.id,
        namespace_id=namespace.id,
        key_id=key.id,
        api_key=token.text,
        link_token=link.token.text if link else None,
    )


class WorkspaceSummary(ResponseBody):
    workspace_id: str
    name: str
    standing: WorkspaceStatus
    owners: list[str]
    limits: Limits
    rate_limits: RateOverrides
    created_at: datetime

    @classmethod
    def of(cls, table: Table, workspace: WorkspaceRecord) -> "WorkspaceSummary":
        members = map(MemberRecord.of, scan_partition(table, workspace_partition(workspace.id), prefix="member#"))
        return cls(
            workspace_id=workspace.id,
            name=workspace.name,
            standing=workspace.standing,
            owners=sorted(member.email for member in members if member.role == "owner"),
            limits=workspace.operator_limits,
            rate_limits=workspace.rate_overrides,
            created_at=workspace.created_at,
        )


class WorkspaceUpdate(RequestBody):
    """Only the figures that are set change, and one set to None is lifted."""

    name: Name | None = None
    limits: Limits = Limits()
    rate_limits: RateOverrides = RateOverrides()


def list_workspaces(table: Table) -> list[WorkspaceRecord]:
    keys = (WorkspaceRecord.key_for(item.key.sort) for item in scan_partition(table, WORKSPACE_DIRECTORY))
    return sorted(
        (each.record for each in load_many(table, WorkspaceRecord, keys).values()), key=lambda w: w.created_at
    )


def find_workspace(table: Table, reference: str | None) -> WorkspaceRecord:
    """By id or name. Without either, the only one."""
    if reference and (found := load(table, WorkspaceRecord, WorkspaceRecord.key_for(reference))):
        return found.record
    matching = [each for each in list_workspaces(table) if reference in (None, each.name)]
    if not matching:
        raise _no_such_workspace(reference)
    if len(matching) > 1:
        message = f"That could be any of {len(matching)} workspaces. Give an id from `counterfoil workspace list`."
        raise Invalid("ambiguous_workspace", message)
    return matching[0]


def update_workspace(services: Services, workspace_id: str, terms: WorkspaceUpdate) -> WorkspaceRecord:
    limits, rates = (figures.model_dump(exclude_unset=True) for figures in (terms.limits, terms.rate_limits))
    if not (terms.name or limits or rates):
        raise Invalid("invalid_request", "Give something to change. `counterfoil workspace update --help` lists it.")

    def change(workspace: WorkspaceRecord) -> WorkspaceRecord:
        return workspace.changed(
            name=terms.name or workspace.name,
            operator_limits=workspace.operator_limits.model_copy(update=limits),
            rate_overrides=workspace.rate_overrides.model_copy(update=rates),
        )

    facts = {"operator_limits": limits, "rate_limits": rates, "renamed": terms.name is not None}
    return change_workspace(services, workspace_id, change, facts)


def set_status(services: Services, workspace_id: str, standing: WorkspaceStatus) -> WorkspaceRecord:
    return change_workspace(services, workspace_id, lambda old: old.changed(standing=standing), {"standing": standing})


def require_no_operation_pending(workspace: WorkspaceRecord) -> None:
    if unfinished := _UNFINISHED.get(workspace.standing):
        raise Conflict(f"workspace_{workspace.standing}", unfinished)


def change_workspace(
    services: Services,
    workspace_id: str,
    change: Callable[[WorkspaceRecord], WorkspaceRecord],
    facts: Mapping[str, Any],
    *,
    even_if: WorkspaceStatus | None = None,
) -> WorkspaceRecord:
    def attempt() -> WorkspaceRecord:
        found = load(services.table, WorkspaceRecord, WorkspaceRecord.key_for(workspace_id))
        if found is None:
            raise _no_such_workspace(workspace_id)
        if found.record.standing != even_if:
            require_no_operation_pending(found.record)
        workspace = change(found.record)
        receipt = new_receipt(
            "workspace.update", workspace_id, Provenance(), services.now(), [], by="operator", **facts
        )
        commit_with_receipt(services, [found.replace(workspace), *services.store.receipts.create(receipt)])
        return workspace

    return retry_on_conflict(attempt)


def _no_such_workspace(reference: str | None) -> NotFound:
    named = f" {reference!r}" if reference else ""
    return NotFound("workspace_not_found", f"There is no workspace{named} here. Check --data or --stack.")


def delete_workspace(services: Services, workspace_id: str) -> int:
    """Returns how many memories it held."""
    table = services.table

    def close() -> None:
        if found := load(table, WorkspaceRecord, WorkspaceRecord.key_for(workspace_id)):
            table.transact([found.update(standing="deleting")])

    retry_on_conflict(close)
    memories, found_any = 0, True
    # Requests and tasks that were under way may write behind the scan, so it repeats until it finds nothing.
    while found_any:
        keys, found_any = _keys_to_delete(table, workspace_id), False
        for some in chunks(keys, MAX_TRANSACTION_ACTIONS - 1):
            memories += _delete(services, workspace_id, some)
            found_any = True
    for folder in blob_folders(workspace_id):
        services.blobs.delete_folder(folder)
    table.transact([Delete(key) for key in own_keys(workspace_id)])
    table.compact()
    return memories


def _keys_to_delete(table: Table, workspace_id: str) -> Iterator[Key]:
    keys = (item.key for item in items_of(table, workspace_id))
    return (key for key in keys if key not in own_keys(workspace_id) and kind_of(key) not in INDEX_TASKS)


def _delete(services: Services, workspace_id: str, keys: list[Key]) -> int:
    possible_ids = {key: key.partition.rpartition("#")[2] for key in keys}
    memory_ids = [each for key, each in possible_ids.items() if key == MemoryRecord.key_for(workspace_id, each)]
    writes: list[Write] = [Delete(key) for key in keys]
    if memory_ids:
        writes.append(new_task("unindex", workspace_id, services.now(), memory_ids=" ".join(memory_ids)).put())
    services.table.transact(writes)
    return len(memory_ids)
