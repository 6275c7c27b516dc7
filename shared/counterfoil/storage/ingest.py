"""Repositories of what is on its way into the search index: ingest jobs, and the pending index."""

import base64
from array import array
from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel

from counterfoil.domain.memories import JobRecord, MemoryRecord
from counterfoil.domain.records import Record
from counterfoil.ports.models import Embedder, Vector
from counterfoil.ports.table import Delete, Key, Put, Write
from counterfoil.storage.outbox import Task, new_task
from counterfoil.storage.repository import Repository, Stored


class JobRepository(Repository[JobRecord]):
    record_type = JobRecord

    @staticmethod
    def key(workspace_id: str, job_id: str) -> Key:
        return Key(f"job#{workspace_id}", job_id)

    def key_of(self, job: JobRecord) -> Key:
        return self.key(job.workspace_id, job.id)

    def get(self, workspace_id: str, job_id: str) -> Stored[JobRecord] | None:
        return self._get(self.key(workspace_id, job_id))

    def of_memories(self, memories: Iterable[MemoryRecord]) -> dict[str, Stored[JobRecord]]:
        """Read the jobs that these memories still have, by memory id."""
        found = self._get_many(self.key(memory.workspace_id, memory.job_id) for memory in memories)
        return {each.record.memory_id: each for each in found}

    def delete(self, memory: MemoryRecord) -> Delete:
        return Delete(self.key(memory.workspace_id, memory.job_id))


class PassageVectors(BaseModel, defer_build=True):
    """A vector for each passage of a text."""

    model: str
    packed: list[str]

    @classmethod
    def of(cls, model: str, vectors: list[Vector]) -> "PassageVectors":
        return cls(model=model, packed=[base64.b64encode(vector.tobytes()).decode() for vector in vectors])

    def vectors_for(self, embedder: Embedder) -> list[Vector]:
        return [array("f", base64.b64decode(each)) for each in self.packed] if self.model == embedder.name else []


class PendingEntry(Record):
    workspace_id: str
    memory_id: str
    namespace_id: str
    text_version: int
    embedded: PassageVectors | None = None

    @staticmethod
    def key_for(workspace_id: str, memory_id: str) -> Key:
        return Key(f"recent#{workspace_id}", memory_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.memory_id)

    def vectors_of(self, memory: MemoryRecord, embedder: Embedder) -> list[Vector]:
        if memory.embedding:
            return memory.embedding.vectors_for(embedder.name)
        return self.embedded.vectors_for(embedder) if self.embedded and self.text_version == memory.text_version else []


class PendingIndexRepository(Repository[PendingEntry]):
    """Memories whose latest change the search index may not show yet.

    A change that must hold on return adds an entry, and the ingest task that confirms it in the index removes it.
    Meanwhile searches and lists answer for these memories from the table.
    """

    record_type = PendingEntry

    @staticmethod
    def key(workspace_id: str, memory_id: str) -> Key:
        return Key(f"recent#{workspace_id}", memory_id)

    def key_of(self, entry: PendingEntry) -> Key:
        return self.key(entry.workspace_id, entry.memory_id)

    def add(self, memory: MemoryRecord, vectors: PassageVectors | None = None) -> Put:
        return self.put(pending_entry(memory, vectors))

    def remove(self, workspace_id: str, memory_id: str) -> Delete:
        return Delete(self.key(workspace_id, memory_id))


def pending_entry(memory: MemoryRecord, embedded: PassageVectors | None) -> PendingEntry:
    return PendingEntry(
        workspace_id=memory.workspace_id,
        memory_id=memory.id,
        namespace_id=memory.namespace_id,
        text_version=memory.text_version,
        embedded=embedded,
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
