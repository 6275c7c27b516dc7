"""`counterfoil reindex`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from counterfoil.cli.homes import DataOption, StackOption, local_home

if TYPE_CHECKING:
    from counterfoil.ports import Table

app = typer.Typer()


@app.command()
def reindex(data: DataOption = None, stack: StackOption = None) -> None:
    """Rebuild the search index from the stored memories, with the model that is now set.

    If it is interrupted, run it again and it goes on from where it was. On one machine, stop the server first.
    """
    if stack:
        from counterfoil.aws import rebuilding as on_aws
        from counterfoil.aws.stacks import DeployedStack

        deployed = DeployedStack(stack)
        with _progress(deployed.home.table) as report:
            on_aws.reindex(deployed, report)
    else:
        from counterfoil.local import rebuilding as here
        from counterfoil.local.server import sole_use_of

        home = local_home(data)
        with sole_use_of(home.folder), _progress(home.table) as report:
            here.reindex(home, report)
            home.close()


@contextmanager
def _progress(table: "Table") -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from counterfoil.ingest.rebuilding import count_memories

    total = count_memories(table)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as progress:
        bar = progress.add_task("Indexing", total=total)
        yield lambda done: progress.update(bar, completed=min(done, total))
        progress.update(bar, completed=total)
    typer.echo(f"Memories indexed: {total}")
