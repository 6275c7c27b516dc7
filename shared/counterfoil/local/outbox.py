"""Drains the durable outbox inside `serve`: a few threads for each kind of task."""

import threading
import time
from collections.abc import Iterable, Sequence

from counterfoil.logs import logger
from counterfoil.services import Services
from counterfoil.storage.items import Key
from counterfoil.storage.tasks import Task, due, kind_of
from counterfoil.workers import Worker, kinds, worker_for

_TASKS_READ_AT_ONCE = 500
# Finds what falls due later, and what another process has written.
_POLL_SECONDS = 0.5
_LONGEST_EARNED_REST_SECONDS = 30


class Outbox:
    def __init__(self, services: Services) -> None:
        self._stopping = threading.Event()
        self._queues = {kind: _Queue(services, kind, worker_for(kind), self._stopping) for kind in kinds()}
        self._threads = [
            threading.Thread(target=queue.serve, name=kind, daemon=True)
            for kind, queue in self._queues.items()
            for _ in range(queue.worker.threads)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def hear(self, keys: Iterable[Key]) -> None:
        """Takes the table's change feed."""
        for kind in {kind_of(key) for key in keys}:
            if kind and kind in self._queues:
                self._queues[kind].news.set()

    def stop(self, patience_seconds: float) -> bool:
        """Returns whether every thread has ended. Work that is cut short runs again at the next start."""
        self._stopping.set()
        for queue in self._queues.values():
            queue.news.set()
        for thread in self._threads:
            thread.join(patience_seconds)
            if thread.is_alive():
                return False
        return True

    def drain(self, *only: str) -> None:
        """Runs on this thread until nothing of these kinds, or of any kind, is due."""
        while any([self._queues[kind].run_next() for kind in only or self._queues]):  # noqa: C419
            pass


class _Queue:
    def __init__(self, services: Services, kind: str, worker: Worker, stopping: threading.Event) -> None:
        self.worker = worker
        self.news = threading.Event()
        self._services = services
        self._kind = kind
        self._stopping = stopping
        self._turn = threading.Lock()
        self._waiting: list[Sequence[Task]] = []
        self._running: set[Key] = set()
        self._seconds_worked = 0.0

    def serve(self) -> None:
        while not self._stopping.is_set():
            try:
                self.run_next(wait=True)
            except Exception:
                logger.exception("The outbox could not be read", kind=self._kind)
                self._stopping.wait(1)
            if not self._waiting:
                earned = min(self._seconds_worked * self.worker.rest_per_second_worked, _LONGEST_EARNED_REST_SECONDS)
                self._stopping.wait(self.worker.rest_seconds + earned)

    def run_next(self, *, wait: bool = False) -> bool:
        # One idle thread watches the table, and the others wait for their turn.
        with self._turn:
            while not self._refill() and wait and not self._stopping.is_set():
                self.news.wait(_POLL_SECONDS)
            if not self._waiting:
                return False
            batch = self._waiting.pop(0)
            keys = {task.key for task in batch}
            self._running |= keys
        started = time.monotonic()
        try:
            self.worker.attempt(self._services, batch)
        finally:
            self._seconds_worked = time.monotonic() - started
            self._running -= keys
            self.news.set()
        return True

    def _refill(self) -> bool:
        if not self._waiting:
            self.news.clear()
            running = set(self._running)
            tasks = due(self._services.table, self._kind, self._services.now(), _TASKS_READ_AT_ONCE)
            fresh = [task for task in tasks if task.key not in running]
            self._waiting = list(self.worker.batches(fresh)) if fresh else []
        return bool(self._waiting)
