"""The repository of erasures: requests to erase one end user's scope, and how far each has come."""

from collections.abc import Iterable
from datetime import datetime

from counterfoil.domain.principal import Provenance
from counterfoil.domain.records import Record
from counterfoil.ports.table import Expect, Write
from counterfoil.storage.outbox import new_task
from counterfoil.storage.repository import CollectionRepository, Stored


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
