"""`counterfoil serve`."""

import gc
import signal
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from counterfoil.entrypoints.cli.backends import DataOption, local_backend
from counterfoil.entrypoints.cli.progress import indexing_progress

if TYPE_CHECKING:
    from counterfoil.adapters.local.backend import LocalBackend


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
    from counterfoil.adapters.local.folder_lock import lock_folder, publishing
    from counterfoil.entrypoints.cli.founding import first_workspace, welcome
    from counterfoil.entrypoints.http.local.server import Server, listen, url_of
    from counterfoil.features.admin.workspaces import create_workspace

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    backend = local_backend(data)
    with lock_folder(backend.folder), listen(host, port) as listener, suppress(KeyboardInterrupt):
        _open_index(backend)
        server, url = Server(backend), url_of(listener)
        if backend.store.workspaces.is_empty():
            typer.echo(welcome(create_workspace(backend, first_workspace(), with_link=True), url))
        typer.echo(f"Counterfoil is serving {backend.folder} at {url}")
        with publishing(backend.folder, url):
            server.run(listener)


def _open_index(backend: "LocalBackend") -> None:
    """Loads the models, fetching them if need be, and brings back an index that was lost or damaged."""
    from counterfoil.adapters.local.rebuild import finish_rebuild
    from counterfoil.features.ingest.rebuild import count_memories

    # What is loaded now lasts. Searching it for garbage would lengthen the start, and later pause searches.
    gc.disable()
    _ = backend.reranker, backend.index
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.enable()
    if backend.index.needs_rebuild:
        if total := count_memories(backend.store):
            typer.echo(
                "The search index is missing, damaged or out of date. Rebuilding it from the memories.", err=True
            )
        with indexing_progress(total) if total else nullcontext(lambda done: None) as report:
            finish_rebuild(backend, report)
