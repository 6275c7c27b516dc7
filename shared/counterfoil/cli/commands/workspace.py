"""`counterfoil workspace`: the operator's commands."""

import os
import sys
from typing import Annotated

import typer

from counterfoil.cli.homes import DataOption, JsonOption, StackOption, open_home, plain_errors
from counterfoil.errors import Invalid

app = typer.Typer()
workspace = typer.Typer(help="Manage the workspaces of a deployment.", no_args_is_help=True)
app.add_typer(workspace, name="workspace")


@workspace.command()
def create(
    name: Annotated[str, typer.Option()],
    owner_email: Annotated[str, typer.Option()],
    data: DataOption = None,
    stack: StackOption = None,
    as_json: JsonOption = False,
) -> None:
    """Create a workspace. The owner's password comes from COUNTERFOIL_OWNER_PASSWORD, or a prompt."""
    from counterfoil.access.workspaces import WorkspaceIn, create_workspace

    with plain_errors():
        request = WorkspaceIn(name=name, owner_email=owner_email, password=_owner_password())
    founded = create_workspace(open_home(data, stack), request)
    if as_json:
        typer.echo(founded.model_dump_json(exclude_none=True))
    else:
        typer.echo(f"Workspace  {founded.workspace_id}\nAPI key    {founded.api_key}  (shown only this once)")


def _owner_password() -> str:
    if password := os.environ.get("COUNTERFOIL_OWNER_PASSWORD"):
        return password
    if not sys.stdin.isatty():
        raise Invalid("password_required", "Set COUNTERFOIL_OWNER_PASSWORD, or run this in a terminal to be asked.")
    return str(typer.prompt("Owner's password", hide_input=True, confirmation_prompt=True, err=True))
