"""The ingest stages, over a batch of tasks. Both homes run these same steps.

Any stage may run twice, late, or after its memory has changed. A task ends only in a transaction which checks that the
memory is still the one that was indexed; if it is not, the task stays and runs again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from counterfoil.ingest.jobs import JobRecord, Stage
from counterfoil.ingest.outcomes import Subject, failure_writes, success_writes
from counterfoil.memories.pointers import run_listing
from counterfoil.memories.records import MemoryRecord
from counterfoil.memories.texts import texts_of
from counterfoil.search.entries import EntryVersion, Vector
from counterfoil.search.indexing import entry_of
from counterfoil.search.recent import RecentEntry
from counterfoil.search.text.passages import split
from counterfoil.services import Services
from counterfoil.storage.items import Key
from counterfoil.storage.records import Stored, stored
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups

_MAX_BATCH_TASKS = 100
_MAX_BATCH_BYTES = 128 * 1024
_PASSAGES_AT_ONCE = 96
_PREVIOUS_IN_RUN = 2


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
class Piece:
    """A memory on its way through the stages."""

    memory: MemoryRecord
    text: str = ""
    spans: list[tuple[int, int]] = field(default_factory=list)
    vectors: list[Vector] = field(default_factory=list)
    """For the first so many spans."""


class Ingest:
    """Reads what the tasks are about. Each stage then needs the ones before it to have run on this object."""

    def __init__(self, services: Services, tasks: Sequence[Task]) -> None:
        self._services = services
        items = services.table.get_many(key for task in tasks for key in (task.key, *_keys_of(task)) if key)
        self.subjects: list[Subject] = []
        for task in tasks:
            if task.key in items:
                memory, job = (items.get(key) if key else None for key in _keys_of(task))
                self.subjects.append(
                    Subject(task, memory and stored(MemoryRecord, memory), job and stored(JobRecord, job))
                )
        memories = {each.memory.record.key: each.memory.record for each in self.subjects if each.memory}
        self.pieces = [Piece(memory) for memory in memories.values()]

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
                subject.job = Stored(moved, writes[place].revision)

    def extract(self) -> None:
        texts = texts_of(self._services, [piece.memory for piece in self.pieces])
        for piece, text in zip(self.pieces, texts, strict=True):
            piece.text = text

    def chunk(self) -> None:
        for piece in self.pieces:
            piece.spans = split(piece.text, self._services.embedder)

    def reuse_vectors(self) -> None:
        """Takes the vectors that the write made, or that the index holds from an earlier version with this text."""
        services = self._services
        for piece in self.pieces:
            if piece.memory.embedding and not piece.vectors:
                piece.vectors = piece.memory.embedding.vectors_for(services.embedder)
        by_key = {RecentEntry.key_for(p.memory.workspace_id, p.memory.id): p for p in self.pieces if not p.vectors}
        for key, item in services.table.get_many(by_key).items():
            by_key[key].vectors = RecentEntry.of(item).vectors_of(by_key[key].memory, services.embedder)
        revised: defaultdict[str, list[Piece]] = defaultdict(list)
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
        previous = services.together(*(partial(self._previous_ids, piece.memory) for piece in self.pieces))
        if self.pieces:
            services.index.upsert(
                [
                    entry_of(p.memory, p.text, p.spans, p.vectors, ids)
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
