"""How `counterfoil workspace move` reaches each end."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.adapters.local.folder_lock import is_in_use, lock_folder
from counterfoil.adapters.local.rebuild import finish_rebuild
from counterfoil.entrypoints.tasks.local import TaskRunner
from counterfoil.features.admin.move import MoveEndpoint
from counterfoil.features.admin.workspaces import INDEX_TASKS
from counterfoil.features.context import Services


@contextmanager
def site_at(backend: Services, stack: str | None) -> Iterator[MoveEndpoint]:
    """In a folder that has no server running, the command takes the server's lock and does the index's work."""
    if not isinstance(backend, LocalBackend):
        yield MoveEndpoint(f"the stack {stack}", backend)
    elif is_in_use(backend.folder):
        yield MoveEndpoint(str(backend.folder), backend)
    else:
        with lock_folder(backend.folder), closing(backend):
            if backend.index.needs_rebuild:
                finish_rebuild(backend)
            yield MoveEndpoint(
                str(backend.folder), backend, partial(TaskRunner(backend).drain, *INDEX_TASKS, "archive", "seal")
            )
