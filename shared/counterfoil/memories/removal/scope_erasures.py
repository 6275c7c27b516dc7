"""Erasing one end user's whole scope. The request records the order, and a task carries it out."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from counterfoil.access.callers import Caller, Provenance, require_staying
from counterfoil.control.approvals import Ask, demand
from counterfoil.errors import NotFound
from counterfoil.ids import ordered_id
from counterfoil.ports import Table
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import commitments, new_salt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label, Page
from counterfoil.storage.cursors import PageQuery, page_of, place_of
from counterfoil.storage.items import Item, Key
from counterfoil.storage.records import Record, load, load_many, walk
from counterfoil.storage.tasks import new_task, tasks_of
from counterfoil.storage.transactions import retrying


class ErasureRecord(Record):
    id: str
    """Time-ordered like a memory's position, so it also marks which memories were written before the request."""
    workspace_id: str
    namespace_ids: list[str]
    scope: str | None = None
    """Dropped when the work ends."""
    scope_commitment: str
    actor: Provenance
    approval_id: str | None = None
    erased: int = 0
    unpurged: list[str] = []
    """The memories last taken out of the table, whose remains have yet to go."""
    receipt_id: str | None = None
    created_at: datetime
    completed_at: datetime | None = None

    @staticmethod
    def key_for(workspace_id: str, erasure_id: str) -> Key:
        return Key(f"erasure#{workspace_id}", erasure_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)


class ErasureIn(Body):
    scope: Label
    namespace: Label | None = Field(default=None, description="An id or a name. Left out, every namespace in reach.")
    approval_id: Label | None = Field(default=None, description="From a 409 `approval_required`, once approved.")
    approval_receipt_id: Label | None = Field(default=None, description="The same as `approval_id`.")


class Erasure(Answer):
    id: str
    status: Literal["running", "completed"]
    namespace_ids: list[str]
    erased: int = Field(description="How many memories so far, deleted and superseded ones included.")
    approval_id: str | None
    receipt_id: str | None = Field(description="The one receipt with the count. Null until it has completed.")
    created_at: datetime
    completed_at: datetime | None

    @classmethod
    def of(cls, record: ErasureRecord) -> "Erasure":
        return cls.model_validate(vars(record) | {"status": "completed" if record.completed_at else "running"})


class ErasureBegun(Erasure):
    scope_salt: str = Field(description="Opens the final receipt's commitment to the scope. It is not stored.")


class ErasureList(Page[Erasure]):
    pass


def begin_erasure(services: Services, caller: Caller, request: ErasureIn) -> ErasureBegun:
    named = caller.readable([request.namespace] if request.namespace else None, request.scope)
    for namespace in named:
        require_staying(namespace)
    namespace_ids = sorted(namespace.id for namespace in named)
    ask = Ask(
        "memory.erase",
        "Erase everything in one scope, for good",
        {"scope": request.scope, "namespace_ids": namespace_ids},
        places=[(namespace_id, request.scope) for namespace_id in namespace_ids],
    )
    is_trusted = caller.key is not None and "memory.erase" in caller.key.scopes

    def attempt() -> ErasureBegun:
        if first := caller.first_answer(ErasureBegun):
            return first
        reference = request.approval_id or request.approval_receipt_id
        grant = None if is_trusted else demand(services, caller, ask, reference)
        salt, now = new_salt(), services.now()
        record = ErasureRecord(
            id=ordered_id(),
            workspace_id=caller.workspace.id,
            namespace_ids=namespace_ids,
            scope=request.scope,
            scope_commitment=commitments(salt, scope=request.scope)["scope"],
            actor=caller.provenance.without_run(),
            approval_id=grant.id if grant else None,
            created_at=now,
        )
        answer = ErasureBegun(**vars(Erasure.of(record)), scope_salt=salt)
        task = new_task("erasure", record.workspace_id, now, erasure_id=record.id)
        commit_recorded(
            services, [record.create(), task.put(), *(grant.writes if grant else []), *caller.keeping(answer)]
        )
        return answer

    return retrying(attempt)


def get_erasure(services: Services, caller: Caller, erasure_id: str) -> Erasure:
    found = load(services.table, ErasureRecord, ErasureRecord.key_for(caller.workspace.id, erasure_id))
    if found is None or not _may_see(caller, found.record):
        raise NotFound("not_found", "There is no erasure with that id.")
    return Erasure.of(found.record)


def list_erasures(services: Services, caller: Caller, query: PageQuery) -> ErasureList:
    def row_of(item: Item) -> Erasure | None:
        record = ErasureRecord.of(item)
        return Erasure.of(record) if _may_see(caller, record) else None

    partition = ErasureRecord.key_for(caller.workspace.id, "").partition
    items = walk(services.table, partition, after=place_of("erasures", query.cursor), descending=True)
    return ErasureList(**vars(page_of("erasures", items, query.limit, row_of)))


def is_being_erased_in(table: Table, workspace_id: str, namespace_id: str) -> bool:
    tasks = tasks_of(table, workspace_id, "erasure")
    keys = [ErasureRecord.key_for(workspace_id, task.subject["erasure_id"]) for task in tasks]
    return any(namespace_id in each.record.namespace_ids for each in load_many(table, ErasureRecord, keys).values())


def _may_see(caller: Caller, record: ErasureRecord) -> bool:
    return caller.key is None or all(each in caller.namespaces for each in record.namespace_ids)
