"""What each state does. A state starts from the table, so it sees whatever has happened to its memories meanwhile."""

import math
import random
import time
from functools import cached_property

from counterfoil.adapters.aws.backend import AwsBackend
from counterfoil.adapters.aws.metrics import Metric, record_metric
from counterfoil.common.observability import logger
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.memories import Stage
from counterfoil.entrypoints.tasks.aws import vector_staging
from counterfoil.entrypoints.tasks.aws.executions import ALONE, Execution
from counterfoil.entrypoints.tasks.aws.queues import unfinished
from counterfoil.features.ingest.pipeline import IngestBatch, TaskState
from counterfoil.storage.unit_of_work import commit_groups

EMBEDDING_SECONDS = 60
"""After this long, a state saves its vectors and hands over to the next."""

_LEAST_PASSAGES_AT_ONCE = 8
_MAX_STALLS = 12
_LONGEST_PAUSE_SECONDS = 60
_MAX_PROBES = 40


class Steps:
    """Each step sets `next` on the execution."""

    def __init__(self, backend: AwsBackend, execution: Execution) -> None:
        self._backend = backend
        self._execution = execution

    @cached_property
    def _ingest(self) -> IngestBatch:
        return IngestBatch(self._backend, unfinished(self._backend.table, self._execution.claimed))

    def extract(self) -> None:
        table, execution = self._backend.table, self._execution
        commit_groups(table, [task.postpone(execution.lease_until) for task in unfinished(table, execution.offered)])
        self._ingest.enter("extracting")
        self._ingest.extract()
        execution.next = "chunk"

    def chunk(self) -> None:
        self._ingest.enter("chunking")
        self._cut()
        self._execution.next = "embed"

    def embed(self) -> None:
        ingest, execution = self._ingest, self._execution
        self._enter("embedding")
        self._cut()
        vector_staging.fetch(self._backend, ingest.pieces)
        before = [len(piece.vectors) for piece in ingest.pieces]
        ingest.reuse_vectors()
        throttle = None
        try:
            self._embed_for_a_while()
        except Unavailable as outage:
            if outage.code != "embedder_throttled":
                raise
            throttle = outage
            record_metric(Metric.EMBEDDING_THROTTLES, 1)
        finally:
            grown = [piece for piece, had in zip(ingest.pieces, before, strict=True) if len(piece.vectors) > had]
            vector_staging.park(self._backend, grown)
        if throttle:
            execution.stalls = 1 if grown else execution.stalls + 1
            if execution.stalls > _MAX_STALLS:
                raise throttle
            execution.wait_seconds = math.ceil(
                min(2**execution.stalls, _LONGEST_PAUSE_SECONDS) * random.uniform(0.5, 1)
            )
        else:
            execution.stalls = execution.wait_seconds = 0
        execution.next = "index" if all(len(p.vectors) == len(p.spans) for p in ingest.pieces) else "embed"

    def index(self) -> None:
        ingest, execution = self._ingest, self._execution
        self._enter("indexing")
        self._cut()
        vector_staging.fetch(self._backend, ingest.pieces)
        # A memory whose text has changed since it was embedded is left out, and `confirm` sends it back.
        behind = {piece.memory.id for piece in ingest.pieces if len(piece.vectors) != len(piece.spans)}
        ingest.pieces = [piece for piece in ingest.pieces if piece.memory.id not in behind]
        ingest.index()
        sent = [each for each in ingest.subjects if each.task.subject["memory_id"] not in behind]
        execution.indexed = {each.task.id: _version_of(each) for each in sent}
        execution.next, execution.wait_seconds = "confirm", math.ceil(self._backend.index.lag_seconds)

    def confirm(self) -> None:
        ingest, execution = self._ingest, self._execution
        changed = [each for each in ingest.subjects if execution.indexed.get(each.task.id) != _version_of(each)]
        ingest.subjects = [each for each in ingest.subjects if each not in changed]
        # Before the tasks end, so that a crash leaves no vectors that nobody will come back for.
        vector_staging.clear(self._backend, ingest.subjects)
        finished = ingest.finish()
        if finished and not changed:
            execution.next = "done"
            return
        execution.probes += 1
        if execution.probes >= _MAX_PROBES:
            raise Unavailable("index_behind", "The search index took the memory, and has not shown it.")
        execution.next = "embed" if changed else "confirm"
        execution.wait_seconds = 0 if changed else math.ceil(self._backend.index.lag_seconds / 5) or 1

    def fail(self, stage: Stage | None, reason: str, *, outage: bool) -> None:
        """Lets go of the claimed tasks. With no `stage`, it is the one that the jobs have reached."""
        ingest, table = self._ingest, self._backend.table
        subjects = ingest.subjects
        if not subjects:
            return
        reached = (each.job.record.stage for each in subjects if each.job and not each.job.record.terminal)
        stage = stage or next((each for each in reached if each != "queued"), "extracting")
        logger.warning("Ingest failed", stage=stage, reason=reason, task_ids=[each.task.id for each in subjects])
        if len(subjects) > 1 and (stage == "extracting" or not outage):
            # One bad memory must not fail the others of its batch.
            tasks, now = [each.task for each in subjects], self._backend.now()
            commit_groups(table, [task.postpone(now, subject=task.subject | {ALONE: "yes"}) for task in tasks])
            return
        ingest.fail(stage, reason)
        # A task that will run again keeps its vectors, and so goes on from where it was.
        attempts = self._backend.settings.ingest_attempts
        vector_staging.clear(
            self._backend, [each for each in subjects if not each.memory or each.task.failures + 1 >= attempts]
        )

    def _enter(self, stage: Stage) -> None:
        if any(each.job and each.job.record.stage != stage for each in self._ingest.subjects):
            self._ingest.enter(stage)

    def _cut(self) -> None:
        self._ingest.extract()
        self._ingest.chunk()

    def _embed_for_a_while(self) -> None:
        """A failed call loses the rest of its step, so under throttling a step is one call."""
        per_call = self._backend.embedder.texts_per_call
        at_once = per_call if self._execution.stalls else max(per_call, _LEAST_PASSAGES_AT_ONCE)
        deadline = time.monotonic() + EMBEDDING_SECONDS
        while self._ingest.embed_some(at_once) and time.monotonic() < deadline:
            pass


def _version_of(subject: TaskState) -> int:
    return subject.memory.record.version if subject.memory else 0
