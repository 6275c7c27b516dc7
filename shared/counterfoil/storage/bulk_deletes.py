"""The repository of bulk deletes: the memories that each must delete, and the receipts of those it has."""

from datetime import timedelta

from counterfoil.domain.principal import Provenance
from counterfoil.domain.records import Record
from counterfoil.ports.table import Delete, Expect, Key, Put, Write
from counterfoil.storage.outbox import Task
from counterfoil.storage.repository import Repository, Stored, scan_partition

_KEPT_FOR = timedelta(days=30)
_RESULT_PREFIX = "memory#"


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
