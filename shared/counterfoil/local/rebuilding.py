"""Rebuilds the embedded index. The caller holds the data folder's lock."""

import shutil
from collections.abc import Callable
from contextlib import suppress

from counterfoil.errors import Conflict
from counterfoil.ingest.rebuilding import begin_rebuild, end_rebuild, rebuild_in_place, unfinished_rebuild
from counterfoil.local.home import LocalHome


def reindex(home: LocalHome, report: Callable[[int], object]) -> None:
    """Goes on with a rebuild that was cut short. Otherwise it starts from an empty index, with today's model."""
    with suppress(Conflict):  # the index is another model's
        if home.index.needs_rebuild:
            return finish_rebuild(home, report)
        home.index.close()
        del home.index
    shutil.rmtree(home.folder / "index")
    return finish_rebuild(home, report)


def finish_rebuild(home: LocalHome, report: Callable[[int], object] = lambda done: None) -> None:
    earlier = None if home.index.opened_empty else unfinished_rebuild(home)
    rebuild_in_place(home, earlier or begin_rebuild(home, from_nothing=True), report)
    home.index.mark_rebuilt()
    end_rebuild(home.table)
