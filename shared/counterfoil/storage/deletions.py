"""Repositories of deletions that take many transactions: erasures of a whole scope, and bulk deletes by id."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from counterfoil.domain.principal import Provenance
from counterfoil.domain.records import Record
from counterfoil.ports.table import Delete, Expect, Key, Put, Write
from counterfoil.storage.outbox import Task, new_task
from counterfoil.storage.repository import CollectionRepository, Repository, Stored, scan_partition

_KEPT_FOR = timedelta(days=30)
_RESULT_PREFIX = "memory#"


class ErasureRecord(Record):
    """A request to erase one end user's scope, and how far it has come."""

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
    """The memories last deleted from the table, whose versions, blobs and index entries have yet to be purged."""
    receipt_id: str | None = None
    created_at: datetime
    completed_at: datetime | None = None


class ErasureRepository(CollectionRepository[ErasureRecord]):
    record_type = ErasureRecord
    partition = "erasure"
    newest_first = True

    def create(self, erasure: ErasureRecord) -> list[Write]:
        """Store an erasure with the task that carries it out."""
        task = new_task("erasure", erasure.workspace_id, erasure.created_at, erasure_id=erasure.id)
        return [self.put(erasure, Expect.ABSENT), task.put()]

    def get_many(self, workspace_id: str, erasure_ids: Iterable[str]) -> list[Stored[ErasureRecord]]:
        return self._get_many(self.key(workspace_id, erasure_id) for erasure_id in erasure_ids)


class BulkDeleteRecord(Record):
    workspace_id: str
    approval_id: str
    memory_ids: list[str]
    namespace_ids: list[str]
    actor: Provenance
    task: Task
    """Finishes the work if the request does not."""

    @property
    def discard_after(self) -> int:
        return int((self.task.due_at + _KEPT_FOR).timestamp())


class BulkDeleteRepository(Repository[BulkDeleteRecord]):
    """The memories that each bulk delete must delete, and the receipts of those it has."""

    record_type = BulkDeleteRecord

    @staticmethod
    def key(workspace_id: str, approval_id: str) -> Key:
        return Key(f"bulk-delete#{workspace_id}#{approval_id}", "order")

    def key_of(self, bulk: BulkDeleteRecord) -> Key:
        return self.key(bulk.workspace_id, bulk.approval_id)

    def create(self, bulk: BulkDeleteRecord) -> list[Write]:
        return [self.put(bulk, Expect.ABSENT), bulk.task.put()]

    def delete(self, bulk: BulkDeleteRecord) -> list[Write]:
        """Delete a finished bulk delete and its task. Its results stay, for a repeat of the request."""
        return [Delete(self.key_of(bulk)), bulk.task.discard()]

    def add_result(self, bulk: BulkDeleteRecord, memory_id: str, receipt_id: str) -> Put:
        key = Key(self.key_of(bulk).partition, _RESULT_PREFIX + memory_id)
        return Put(key, receipt_id, discard_after=bulk.discard_after)

    def get(self, workspace_id: str, approval_id: str) -> Stored[BulkDeleteRecord] | None:
        return self._get(self.key(workspace_id, approval_id))

    def results(self, workspace_id: str, approval_id: str) -> dict[str, str]:
        """Read the receipt id of each memory deleted so far, by memory id."""
        partition = self.key(workspace_id, approval_id).partition
        items = scan_partition(self._table, partition, prefix=_RESULT_PREFIX, step=1000)
        return {item.key.sort.removeprefix(_RESULT_PREFIX): item.body for item in items}
