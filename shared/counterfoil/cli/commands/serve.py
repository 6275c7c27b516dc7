"""`counterfoil serve`."""

import gc
import signal
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from counterfoil.cli.homes import DataOption, local_home
from counterfoil.cli.progress import indexing_progress

if TYPE_CHECKING:
    from counterfoil.local.home import LocalHome

app = typer.Typer()

# A full collection stops every request for tens of milliseconds. At Python's defaults a bulk load brings many.
_COLLECTION_THRESHOLDS = (2000, 10, 50)


@app.command()
def serve(
    data: DataOption = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8787,
) -> None:
    """Run the whole product on this machine."""
    from counterfoil.access.workspaces import create_workspace, has_workspaces
    from counterfoil.cli.founding import first_workspace, welcome
    from counterfoil.local.occupancy import publishing
    from counterfoil.local.server import Server, listen, sole_use_of, url_of

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    home = local_home(data)
    with sole_use_of(home.folder), listen(host, port) as listener, suppress(KeyboardInterrupt):
        _open_index(home)
        server, url = Server(home), url_of(listener)
        if not has_workspaces(home.table):
            typer.echo(welcome(create_workspace(home, first_workspace(), with_link=True), url))
        typer.echo(f"Counterfoil is serving {home.folder} at {url}")
        with publishing(home.folder, url):
            server.run(listener)


def _open_index(home: "LocalHome") -> None:
    """Loads the models, fetching them if need be, and brings back an index that was lost or damaged."""
    from counterfoil.ingest.rebuilding import count_memories
    from counterfoil.local.rebuilding import finish_rebuild

    # What is loaded now lasts. Searching it for garbage would lengthen the start, and later pause searches.
    gc.disable()
    _ = home.reranker, home.index
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.enable()
    if home.index.needs_rebuild:
        if total := count_memories(home.table):
            typer.echo(
                "The search index is missing, damaged or out of date. Rebuilding it from the memories.", err=True
            )
        with indexing_progress(total) if total else nullcontext(lambda done: None) as report:
            finish_rebuild(home, report)
