"""`counterfoil namespaces`."""

from typing import TYPE_CHECKING, Annotated

import typer

from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client import connect
from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.options import WORKSPACE
from counterfoil.entrypoints.cli.client.output import show, show_rows

if TYPE_CHECKING:
    from counterfoil.entrypoints.cli.client.connection import Connection


app = typer.Typer()
namespaces = typer.Typer(help="List, make, rename and delete namespaces.", no_args_is_help=True)
app.add_typer(namespaces, name="namespaces", rich_help_panel=WORKSPACE)

Which = Annotated[str, typer.Argument(help="Its name or id.")]


@namespaces.command("list")
def list_namespaces(as_json: JsonOption = False) -> None:
    """List namespaces, with how many memories each holds."""
    rows = connect(as_person=True).rows("/v1/namespaces", include="stats")
    show_rows(rows, as_json, "id", "name", "memory_count", "last_activity_at")


@namespaces.command()
def create(
    name: str,
    require_scope: Annotated[
        bool, typer.Option("--require-scope", help="Refuse a key's calls without a scope.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Make a namespace, and print its id. `keys bind` lets a key reach it."""
    created = connect(as_person=True).post("/v1/namespaces", {"name": name, "require_scope": require_scope})
    show(created, as_json, created["id"])


@namespaces.command()
def rename(namespace: Which, name: str, as_json: JsonOption = False) -> None:
    """Rename a namespace."""
    api = connect(as_person=True)
    show(api.call("PATCH", f"/v1/namespaces/{_id_of(api, namespace)}", {"name": name}), as_json, "Renamed.")


@namespaces.command()
def delete(
    namespace: Which,
    move_to: Annotated[str | None, typer.Option(help="Where its memories go, if it has any.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Delete a namespace."""
    api = connect(as_person=True)
    target = None if move_to is None else _id_of(api, move_to)
    answer = api.call("DELETE", f"/v1/namespaces/{_id_of(api, namespace)}", move_to=target)
    show(answer, as_json, "Deleted." if answer["deleted"] else "It will be gone once its memories have moved.")


def _id_of(api: "Connection", reference: str) -> str:
    for row in api.rows("/v1/namespaces"):
        if reference in (row["id"], row["name"]):
            return str(row["id"])
    message = f"There is no namespace {reference!r}. `counterfoil namespaces list` shows them."
    raise Failed("namespace_not_found", message, Exit.NOT_FOUND)
