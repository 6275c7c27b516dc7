"""An ingest job: how far a new memory has come on its way into the index."""

from datetime import datetime
from typing import Literal

from counterfoil.ids import digest
from counterfoil.memories.records import MemoryRecord
from counterfoil.storage.items import Key, Put, Write
from counterfoil.storage.records import Record
from counterfoil.storage.tasks import Task, new_task

Stage = Literal["queued", "extracting", "chunking", "embedding", "indexing", "done", "failed"]


class JobRecord(Record):
    id: str
    """Time-ordered, so that the partition is also the list of a workspace's jobs."""
    workspace_id: str
    namespace_id: str
    memory_id: str
    scope_digest: str
    stage: Stage = "queued"
    stage_timestamps: dict[Stage, datetime]
    failed_stage: Stage | None = None
    failure_reason: str | None = None
    attempts: int = 0
    created_at: datetime
    updated_at: datetime

    @staticmethod
    def partition_of(workspace_id: str) -> str:
        return f"job#{workspace_id}"

    @classmethod
    def key_for(cls, workspace_id: str, job_id: str) -> Key:
        return Key(cls.partition_of(workspace_id), job_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)

    @property
    def terminal(self) -> bool:
        return self.stage in ("done", "failed")

    def is_in(self, scope: str | None) -> bool:
        return scope is None or self.scope_digest == digest(self.id, scope)

    def entering(self, stage: Stage, now: datetime, **values: object) -> "JobRecord":
        return self.changed(
            stage=stage, stage_timestamps={**self.stage_timestamps, stage: now}, updated_at=now, **values
        )


def new_job(memory: MemoryRecord) -> JobRecord:
    return JobRecord(
        id=memory.job_id,
        workspace_id=memory.workspace_id,
        namespace_id=memory.namespace_id,
        memory_id=memory.id,
        scope_digest=digest(memory.job_id, memory.scope),
        stage_timestamps={"queued": memory.created_at},
        created_at=memory.created_at,
        updated_at=memory.created_at,
    )


def index_task(memory: MemoryRecord, job_id: str | None = None) -> Task:
    """Makes the index agree with whatever the table holds for this memory by the time that the task runs."""
    subject = {"memory_id": memory.id, "bytes": str(memory.content_bytes)} | ({"job_id": job_id} if job_id else {})
    if memory.lifecycle == "redacted":
        subject["tombstone"] = "yes"
    return new_task("ingest", memory.workspace_id, memory.updated_at, **subject)


def purge_task(workspace_id: str, memory_id: str, now: datetime) -> Task:
    """Removes what an erased memory has left in every store."""
    return new_task("purge", workspace_id, now, memory_id=memory_id)


def unarchived_key(workspace_id: str, memory_id: str) -> Key:
    """An empty item that stands while the index may lack some of the memory's earlier versions."""
    return Key(f"unarchived#{workspace_id}", memory_id)


def archiving(memory: MemoryRecord, now: datetime) -> list[Write]:
    task = new_task("archive", memory.workspace_id, now, memory_id=memory.id, bytes=str(memory.content_bytes))
    return [task.put(), Put(unarchived_key(memory.workspace_id, memory.id))]
