"""`counterfoil restore`, which brings back a forgotten memory or a whole data folder."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from counterfoil.entrypoints.cli.backends import DataOption, JsonOption, data_folder
from counterfoil.entrypoints.cli.client import connect
from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.ids import is_memory_id, is_uuid
from counterfoil.entrypoints.cli.client.options import MEMORIES, Scope
from counterfoil.entrypoints.cli.client.output import show

app = typer.Typer()


@app.command(rich_help_panel=MEMORIES)
def restore(
    context: typer.Context,
    what: Annotated[
        str, typer.Argument(metavar="MEMORY_ID|BACKUP", help="A memory's id, or a file that `counterfoil backup` made.")
    ],
    scope: Scope = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Bring back a memory that was forgotten, or unpack a backup into an empty data folder."""
    # COUNTERFOIL_DATA may be set for other commands, so only the option itself shows what was meant.
    source = context.get_parameter_source("data")
    has_data = source is not None and source.name == "COMMANDLINE"
    # An id that its writer chose can look like a file's name.
    suggests_backup = has_data or what.lower().endswith(".zip") or os.path.isfile(what)  # noqa: PTH113 - as below
    if not is_memory_id(what) or (suggests_backup and not is_uuid(what)):
        _restore_backup(what, scope, data, as_json)
    elif has_data:
        raise _misused(f"--data is for a backup, and {what} is a memory's id. Give a file of that name as ./{what}.")
    else:
        show(connect().post(f"/v1/memories/{what}/restore", scope=scope), as_json, "Restored.")


def _restore_backup(name: str, scope: str | None, data: Path | None, as_json: bool) -> None:
    from counterfoil.adapters.local import backups

    file, folder = Path(name).expanduser(), data_folder(data)
    if not os.path.exists(file):  # noqa: PTH110 - Path.exists raises for a name that is too long
        raise _misused(f"{name!r} is neither a memory's id nor a file.")
    if scope is not None:
        raise _misused("--scope is for a memory. A backup is restored whole.")
    manifest = backups.restore(file, folder)
    show(
        {"data": str(folder)} | manifest.model_dump(mode="json", exclude={"files"}),
        as_json,
        f"Restored {folder} as it was at {manifest.created_at:%Y-%m-%d %H:%M:%S} UTC. To index and serve it:\n"
        f"  counterfoil serve --data {shlex.quote(str(folder))}",
    )


def _misused(message: str) -> Failed:
    return Failed("invalid_request", message, Exit.USAGE)
