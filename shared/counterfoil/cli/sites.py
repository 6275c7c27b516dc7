"""How `counterfoil workspace move` reaches each end."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from counterfoil.access.workspace_removal import INDEX_TASKS
from counterfoil.local.home import LocalHome
from counterfoil.local.occupancy import is_in_use
from counterfoil.local.outbox import Outbox
from counterfoil.local.rebuilding import finish_rebuild
from counterfoil.local.server import sole_use_of
from counterfoil.relocation.sites import Site
from counterfoil.services import Services


@contextmanager
def site_at(home: Services, stack: str | None) -> Iterator[Site]:
    """In a folder that has no server running, the command takes the server's lock and does the index's work."""
    if not isinstance(home, LocalHome):
        yield Site(f"the stack {stack}", home)
    elif is_in_use(home.folder):
        yield Site(str(home.folder), home)
    else:
        with sole_use_of(home.folder), closing(home):
            if home.index.needs_rebuild:
                finish_rebuild(home)
            yield Site(str(home.folder), home, partial(Outbox(home).drain, *INDEX_TASKS, "archive", "seal"))
