"""`counterfoil backup`."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from counterfoil.entrypoints.cli.backends import DataOption, JsonOption, existing_backend

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The zip file to make.")],
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy a data folder, as it is at one instant, into one file. The server may go on running."""
    from counterfoil.adapters.local.backups import back_up

    file = file.expanduser()
    with closing(existing_backend(data)) as backend:
        manifest = back_up(backend, file)
    size = file.stat().st_size
    if as_json:
        typer.echo(json.dumps({"file": str(file), "bytes": size} | manifest.model_dump(mode="json", exclude={"files"})))
    else:
        typer.echo(f"Backed up {backend.folder} to {file} ({size:,} bytes).")
        typer.echo("It holds every memory and the signing key, unencrypted.")
