"""An approval as it is stored, and how it lets go of the text that it holds."""

from datetime import datetime
from typing import Literal

from counterfoil.domain.ids import digest
from counterfoil.domain.principal import Provenance
from counterfoil.domain.records import Record
from counterfoil.ports.table import Delete, Key, Write
from counterfoil.storage.outbox import Task, new_task
from counterfoil.storage.repository import Stored

Status = Literal["pending", "approved", "in_use", "used", "denied", "expired", "withdrawn"]
"""`in_use`: work that takes several transactions has begun, and a retry of it resumes."""


class ApprovalRecord(Record):
    id: str
    workspace_id: str
    action: str
    summary: str
    status: Status = "pending"
    asker_id: str
    """The key or the member."""
    requested_by: Provenance
    namespace_ids: list[str]
    request_receipt_id: str
    receipt_id: str | None = None
    decided_by: str | None = None
    decided_at: datetime | None = None
    created_at: datetime
    expires_at: datetime

    # These are dropped when it closes.
    fingerprint: str | None = None
    salt: str | None = None
    excerpt: str | None = None
    subject: str | None = None
    """JSON. None while open means that it is in the blob."""

    @staticmethod
    def partition_of(workspace_id: str) -> str:
        return f"approval#{workspace_id}"

    @classmethod
    def key_for(cls, workspace_id: str, approval_id: str) -> Key:
        return Key(cls.partition_of(workspace_id), approval_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)

    @property
    def expiry(self) -> Task:
        subject = {"approval_id": self.id}
        return Task(
            kind="approval", id=self.id, workspace_id=self.workspace_id, due_at=self.expires_at, subject=subject
        )

    def is_open(self, now: datetime) -> bool:
        return self.fingerprint is not None and now < self.expires_at

    def status_at(self, now: datetime) -> Status:
        if self.fingerprint is None or self.is_open(now):
            return self.status
        return "used" if self.status == "in_use" else "expired"


class Hold(Record):
    """Leads to an approval that holds text: from the same request again, and from an erasure."""

    workspace_id: str
    name: str
    """The approval's fingerprint, or its id once it has closed and only its blob is left."""
    approval_id: str
    places: list[str] = []
    memory_ids: list[str] = []

    @staticmethod
    def partition_of(workspace_id: str) -> str:
        return f"approval-hold#{workspace_id}"

    @classmethod
    def key_for(cls, workspace_id: str, name: str) -> Key:
        return Key(cls.partition_of(workspace_id), name)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.name)


def place(namespace_id: str, scope: str | None) -> str:
    return digest(namespace_id, scope)


def blob_folder(workspace_id: str) -> str:
    return f"approvals/{workspace_id}"


def blob_name(workspace_id: str, approval_id: str) -> str:
    return f"{blob_folder(workspace_id)}/{approval_id}"


def closing(approval: Stored[ApprovalRecord], status: Status, now: datetime, **values: object) -> list[Write]:
    """Ends an open approval, and drops its text and everything made from it."""
    record = approval.record
    writes: list[Write] = [
        approval.update(status=status, fingerprint=None, salt=None, excerpt=None, subject=None, **values),
        Delete(Hold.key_for(record.workspace_id, record.fingerprint or "")),
        Delete(record.expiry.key),
    ]
    if record.subject is None:
        writes.append(Hold(workspace_id=record.workspace_id, name=record.id, approval_id=record.id).put())
        writes.append(new_task("approval", record.workspace_id, now, approval_id=record.id).put())
    return writes
