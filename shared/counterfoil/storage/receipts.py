"""The repository of receipts, with their secondary indexes by action and by memory."""

from collections.abc import Iterable
from datetime import datetime

from counterfoil.domain.receipts import Receipt
from counterfoil.ports.table import Key, Put, Write
from counterfoil.storage.outbox import Task
from counterfoil.storage.repository import Repository, put_record
from counterfoil.storage.usage import metered


class ReceiptRepository(Repository[Receipt]):
    record_type = Receipt

    @staticmethod
    def key(workspace_id: str, receipt_id: str) -> Key:
        return Key(f"receipt#{workspace_id}", receipt_id)

    def key_of(self, receipt: Receipt) -> Key:
        return self.key(receipt.workspace_id, receipt.id)

    def get(self, workspace_id: str, receipt_id: str) -> Receipt | None:
        found = self._get(self.key(workspace_id, receipt_id))
        return found.record if found else None

    def get_many(self, workspace_id: str, receipt_ids: Iterable[str]) -> dict[str, Receipt]:
        """Read the receipts that exist, by id."""
        found = self._get_many(self.key(workspace_id, receipt_id) for receipt_id in receipt_ids)
        return {each.record.id: each.record for each in found}

    def exists_for_memory(self, workspace_id: str, memory_id: str) -> bool:
        """Check whether a memory has ever had this id. Receipts outlive an erasure."""
        return bool(self._table.query(_by_memory(workspace_id, memory_id), limit=1))

    @classmethod
    def create(cls, receipt: Receipt) -> list[Write]:
        """Store a receipt with its index entries, its usage count, and the task that seals it into the log."""
        workspace_id, at = receipt.workspace_id, datetime.fromisoformat(receipt.body["at"])
        seal = Task(kind="seal", id=receipt.id, workspace_id=workspace_id, due_at=at, subject={"hash": receipt.hash})
        entries = map(Put, cls.index_keys(receipt))
        return [
            put_record(cls.key(workspace_id, receipt.id), receipt),
            seal.put(),
            *entries,
            *metered(receipt.action, workspace_id, at),
        ]

    @staticmethod
    def index_keys(receipt: Receipt) -> list[Key]:
        partitions = [_by_action(receipt.workspace_id, receipt.action)]
        if memory_id := receipt.body.get("memory_id"):
            partitions.append(_by_memory(receipt.workspace_id, memory_id))
        return [Key(partition, receipt.id) for partition in partitions]


def _by_action(workspace_id: str, action: str) -> str:
    return f"receipts-by-action#{workspace_id}#{action}"


def _by_memory(workspace_id: str, memory_id: str) -> str:
    return f"receipts-by-memory#{workspace_id}#{memory_id}"
