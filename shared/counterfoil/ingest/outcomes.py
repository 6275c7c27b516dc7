"""The writes that end an ingest task, or put it off."""

from dataclasses import dataclass
from datetime import datetime

from counterfoil.events import announce, announce_memory
from counterfoil.ingest.jobs import JobRecord, Stage, archiving, purge_task
from counterfoil.memories.records import MemoryRecord
from counterfoil.search.recent import RecentEntry
from counterfoil.storage.items import Check, Delete, Expect, Write
from counterfoil.storage.records import Stored
from counterfoil.storage.tasks import Task


@dataclass
class Subject:
    """A task, and what the table held for it when it began."""

    task: Task
    memory: Stored[MemoryRecord] | None
    job: Stored[JobRecord] | None


def success_writes(subject: Subject, now: datetime) -> list[Write]:
    task, memory, job = subject.task, subject.memory, subject.job
    memory_id = task.subject["memory_id"]
    writes: list[Write] = [task.finish(), Delete(RecentEntry.key_for(task.workspace_id, memory_id))]
    if memory is None:
        writes.append(Check(MemoryRecord.key_for(task.workspace_id, memory_id), Expect.ABSENT))
    else:
        writes.append(memory.unchanged() if memory.record.status == "ready" else memory.update(status="ready"))
    if memory is None or (memory.record.lifecycle == "redacted" and "tombstone" not in task.subject):
        # This task may have read the text before it was erased, and indexed it after it was purged.
        writes.append(purge_task(task.workspace_id, memory_id, now).put())
    elif memory.record.version > 1 and not memory.record.is_forgotten:
        writes += archiving(memory.record, now)
    if job and job.record.stage != "done":
        writes.append(job.replace(job.record.entering("done", now, failed_stage=None, failure_reason=None)))
        if memory and not memory.record.is_forgotten:
            writes.append(announce_memory("memory.admitted", memory.record, now))
    return writes


def failure_writes(subject: Subject, stage: Stage, reason: str, attempts: int, now: datetime) -> list[Write]:
    task, memory, job = subject.task, subject.memory, subject.job
    # A task without a job has nobody to retry it, so it never gives up.
    if job is None or job.record.terminal or task.failures + 1 < attempts:
        return task.back_off(now)
    record = job.record
    writes: list[Write] = [
        task.finish(),
        job.replace(record.entering("failed", now, failed_stage=stage, failure_reason=reason)),
        announce(
            "ingest.failed",
            task.workspace_id,
            now,
            namespace_id=record.namespace_id,
            memory_id=record.memory_id,
            job_id=record.id,
            failed_stage=stage,
        ),
    ]
    return [*writes, memory.update(status="failed")] if memory and memory.record.status == "pending" else writes
