"""One end of a move."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from counterfoil.common.iterables import chunks
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.memories import MemoryRecord
from counterfoil.features.context import Services
from counterfoil.storage.ingest import index_task
from counterfoil.storage.outbox import TaskKind, tasks_of
from counterfoil.storage.unit_of_work import commit_groups
from counterfoil.storage.workspace_contents import items_of

# Other workspaces' new memories queue behind these.
_MOST_QUEUED = 1000
_MOST_FAILURES = 5
_PAUSE_SECONDS = 0.5


@dataclass(frozen=True)
class Site:
    name: str
    services: Services
    work: Callable[[], None] | None = None
    """Runs the index's due tasks, where nothing is serving. Otherwise the backend's own workers do."""

    @property
    def is_served(self) -> bool:
        return self.work is None

    def index(self, workspace_id: str) -> None:
        """Returns once a search finds every memory."""
        table = self.services.table
        items = (each for each in items_of(table, workspace_id) if each.key.partition.startswith("memory#"))
        for memories in chunks(MemoryRecord.of(item) for item in items if item.key.sort == "current"):
            now = self.services.now()
            commit_groups(table, [[index_task(memory).changed(due_at=now).put()] for memory in memories])
            self.wait_for(workspace_id, "ingest", most_left=_MOST_QUEUED)
        self.wait_for(workspace_id, "ingest")

    def wait_for(self, workspace_id: str, *kinds: TaskKind, most_left: int = 0) -> None:
        def failures() -> list[int]:
            return [task.failures for task in tasks_of(self.services.table, workspace_id, *kinds)]

        patience = _MOST_FAILURES + max(failures(), default=0)
        while True:
            if self.work:
                self.work()
            if len(left := failures()) <= most_left:
                return
            if min(left) >= patience:
                message = f"Indexing keeps failing in {self.name}. Mend that, then run this command again."
                raise Unavailable("indexing_stuck", message)
            time.sleep(_PAUSE_SECONDS)
