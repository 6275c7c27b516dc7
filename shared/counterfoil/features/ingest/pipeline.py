"""The writes that end an ingest task, or put it off."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from counterfoil.common.observability import logger
from counterfoil.domain.errors import CounterfoilError, Unavailable
from counterfoil.domain.memories import JobRecord, MemoryRecord, Stage
from counterfoil.domain.text.passages import split_passages
from counterfoil.features.context import Services
from counterfoil.features.search.indexing import index_entry
from counterfoil.ports.index import EntryVersion
from counterfoil.ports.models import Vector
from counterfoil.ports.table import Check, Delete, Expect, Key, Write
from counterfoil.storage.ingest import PendingEntry, archiving, purge_task
from counterfoil.storage.memories import run_listing
from counterfoil.storage.outbox import Task, event_task, memory_event_task
from counterfoil.storage.repository import Stored, stored
from counterfoil.storage.unit_of_work import commit_groups

_MAX_BATCH_TASKS = 100
_MAX_BATCH_BYTES = 128 * 1024
_PASSAGES_AT_ONCE = 96
_PREVIOUS_IN_RUN = 2


@dataclass
class TaskState:
    """A task, and what the table held for it when it began."""

    task: Task
    memory: Stored[MemoryRecord] | None
    job: Stored[JobRecord] | None


def success_writes(subject: TaskState, now: datetime) -> list[Write]:
    task, memory, job = subject.task, subject.memory, subject.job
    memory_id = task.subject["memory_id"]
    writes: list[Write] = [task.finish(), Delete(PendingEntry.key_for(task.workspace_id, memory_id))]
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
            writes.append(memory_event_task("memory.admitted", memory.record, now))
    return writes


def failure_writes(subject: TaskState, stage: Stage, reason: str, attempts: int, now: datetime) -> list[Write]:
    task, memory, job = subject.task, subject.memory, subject.job
    # A task without a job has nobody to retry it, so it never gives up.
    if job is None or job.record.terminal or task.failures + 1 < attempts:
        return task.back_off(now)
    record = job.record
    writes: list[Write] = [
        task.finish(),
        job.replace(record.entering("failed", now, failed_stage=stage, failure_reason=reason)),
        event_task(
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


def batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """Small memories share a batch. A large one has its own, so that it holds up no others."""
    batch: list[Task] = []
    size = 0
    for task in tasks:
        task_bytes = int(task.subject["bytes"])
        if batch and (len(batch) == _MAX_BATCH_TASKS or size + task_bytes > _MAX_BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(task)
        size += task_bytes
    if batch:
        yield batch


@dataclass
class IngestItem:
    """A memory on its way through the stages."""

    memory: MemoryRecord
    text: str = ""
    spans: list[tuple[int, int]] = field(default_factory=list)
    vectors: list[Vector] = field(default_factory=list)
    """For the first so many spans."""


class IngestBatch:
    """Reads what the tasks are about. Each stage then needs the ones before it to have run on this object."""

    def __init__(self, services: Services, tasks: Sequence[Task]) -> None:
        self._services = services
        items = services.table.get_many(key for task in tasks for key in (task.key, *_keys_of(task)) if key)
        self.subjects: list[TaskState] = []
        for task in tasks:
            if task.key in items:
                memory, job = (items.get(key) if key else None for key in _keys_of(task))
                self.subjects.append(
                    TaskState(task, memory and stored(MemoryRecord, memory), job and stored(JobRecord, job))
                )
        memories = {each.memory.record.key: each.memory.record for each in self.subjects if each.memory}
        self.pieces = [IngestItem(memory) for memory in memories.values()]

    def enter(self, stage: Stage) -> None:
        """Shows the stage on the jobs. One that somebody else has changed meanwhile is left to them."""
        now = self._services.now()
        moving = [
            (subject, job, job.record.entering(stage, now, attempts=job.record.attempts + (stage == "extracting")))
            for subject in self.subjects
            if (job := subject.job) and not job.record.terminal
        ]
        writes = [job.replace(moved) for _, job, moved in moving]
        refused = commit_groups(self._services.table, [[write] for write in writes])
        for place, (subject, _, moved) in enumerate(moving):
            if place not in refused:
                subject.job = Stored(moved, writes[place].key, writes[place].revision)

    def extract(self) -> None:
        texts = self._services.store.memories.texts([piece.memory for piece in self.pieces])
        for piece, text in zip(self.pieces, texts, strict=True):
            piece.text = text

    def chunk(self) -> None:
        for piece in self.pieces:
            piece.spans = split_passages(piece.text, self._services.embedder)

    def reuse_vectors(self) -> None:
        """Takes the vectors that the write made, or that the index holds from an earlier version with this text."""
        services = self._services
        for piece in self.pieces:
            if piece.memory.embedding and not piece.vectors:
                piece.vectors = piece.memory.embedding.vectors_for(services.embedder.name)
        by_key = {PendingEntry.key_for(p.memory.workspace_id, p.memory.id): p for p in self.pieces if not p.vectors}
        for key, item in services.table.get_many(by_key).items():
            by_key[key].vectors = PendingEntry.of(item).vectors_of(by_key[key].memory, services.embedder)
        revised: defaultdict[str, list[IngestItem]] = defaultdict(list)
        for piece in self.pieces:
            if not piece.vectors and piece.memory.version > piece.memory.text_version:
                revised[piece.memory.workspace_id].append(piece)
        for workspace_id, pieces in revised.items():
            held = services.index.vectors(workspace_id, {each.memory.id: each.memory.text_version for each in pieces})
            for piece in pieces:
                if len(held.get(piece.memory.id, ())) == len(piece.spans):
                    piece.vectors = held[piece.memory.id]

    def embed_some(self, at_once: int = _PASSAGES_AT_ONCE) -> bool:
        """Embeds the next few passages. Returns whether any remain."""
        missing = [(piece, span) for piece in self.pieces for span in piece.spans[len(piece.vectors) :]]
        some = missing[:at_once]
        if some:
            vectors = self._services.embedder.embed_passages([piece.text[start:end] for piece, (start, end) in some])
            for (piece, _), vector in zip(some, vectors, strict=True):
                piece.vectors.append(vector)
        return len(missing) > len(some)

    def index(self) -> None:
        services = self._services
        previous = services.gather(*(partial(self._previous_ids, piece.memory) for piece in self.pieces))
        if self.pieces:
            services.index.upsert(
                [
                    index_entry(p.memory, p.text, p.spans, p.vectors, ids)
                    for p, ids in zip(self.pieces, previous, strict=True)
                ]
            )
        for subject in self.subjects:
            if subject.memory is None:
                services.index.delete(subject.task.workspace_id, [subject.task.subject["memory_id"]])

    def finish(self) -> bool:
        """Ends the tasks whose memories a search now finds. Returns whether that was all of them."""
        versions = {
            piece.memory.key: EntryVersion(piece.memory.workspace_id, piece.memory.id, piece.memory.version)
            for piece in self.pieces
        }
        visible = self._services.index.confirm(list(versions.values()))
        shown = [each for each in self.subjects if not each.memory or versions[each.memory.record.key] in visible]
        now = self._services.now()
        refused = commit_groups(self._services.table, [success_writes(subject, now) for subject in shown])
        return len(shown) - len(refused) == len(self.subjects)

    def fail(self, stage: Stage, reason: str) -> None:
        """Puts the tasks off, and fails the jobs that have had all their attempts."""
        now, attempts = self._services.now(), self._services.settings.ingest_attempts
        commit_groups(
            self._services.table, [failure_writes(each, stage, reason, attempts, now) for each in self.subjects]
        )

    def _previous_ids(self, memory: MemoryRecord) -> list[str]:
        if memory.run is None:
            return []
        run = run_listing(memory.workspace_id, memory.run)
        before = self._services.table.query(run, after=memory.position, descending=True, limit=_PREVIOUS_IN_RUN)
        return [pointer.body for pointer in before]


def _keys_of(task: Task) -> tuple[Key, Key | None]:
    job_id = task.subject.get("job_id")
    memory = MemoryRecord.key_for(task.workspace_id, task.subject["memory_id"])
    return memory, JobRecord.key_for(task.workspace_id, job_id) if job_id else None


def run_ingest_tasks(services: Services, tasks: Sequence[Task]) -> None:
    ingest = IngestBatch(services, tasks)
    stage: Stage
    try:
        ingest.enter(stage := "extracting")
        ingest.extract()
        ingest.enter(stage := "chunking")
        ingest.chunk()
        ingest.enter(stage := "embedding")
        ingest.reuse_vectors()
        while ingest.embed_some():
            pass
        ingest.enter(stage := "indexing")
        ingest.index()
        ingest.finish()
    except Exception as error:
        if len(tasks) > 1 and (stage == "extracting" or not isinstance(error, Unavailable)):
            # One bad memory must not fail the others of its batch.
            for task in tasks:
                run_ingest_tasks(services, [task])
        elif isinstance(error, CounterfoilError):
            logger.warning("Ingest failed", stage=stage, reason=error.code, task_ids=[task.id for task in tasks])
            ingest.fail(stage, error.message)
        else:
            logger.exception("Ingest failed", stage=stage, task_ids=[task.id for task in tasks])
            ingest.fail(stage, f"An internal error ({type(error).__name__}). The server's log has the details.")
