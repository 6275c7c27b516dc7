"""Rebuilds the embedded index. The caller holds the data folder's lock."""

import shutil
from collections.abc import Callable
from contextlib import suppress

from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.domain.errors import Conflict
from counterfoil.features.ingest.rebuild import begin_rebuild, end_rebuild, rebuild_in_place, unfinished_rebuild


def reindex(backend: LocalBackend, report: Callable[[int], object]) -> None:
    """Resume an interrupted rebuild, or else rebuild from an empty index with the current model."""
    with suppress(Conflict):  # the index is another model's
        if backend.index.needs_rebuild:
            return finish_rebuild(backend, report)
        backend.index.close()
        del backend.index
    shutil.rmtree(backend.folder / "index")
    return finish_rebuild(backend, report)


def finish_rebuild(backend: LocalBackend, report: Callable[[int], object] = lambda done: None) -> None:
    """Index whatever an empty or half-built index lacks, and mark it complete."""
    earlier = None if backend.index.opened_empty else unfinished_rebuild(backend)
    rebuild_in_place(backend, earlier or begin_rebuild(backend, from_nothing=True), report)
    backend.index.mark_rebuilt()
    end_rebuild(backend.store)
