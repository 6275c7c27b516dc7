"""`counterfoil keys`."""

from typing import Annotated
from uuid import UUID

import typer

from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client import connect
from counterfoil.entrypoints.cli.client.options import WORKSPACE
from counterfoil.entrypoints.cli.client.output import note, show, show_rows

app = typer.Typer()
keys = typer.Typer(help="Make and revoke API keys. Takes a login, or a workspace.admin key.", no_args_is_help=True)
app.add_typer(keys, name="keys", rich_help_panel=WORKSPACE)

Namespaces = Annotated[
    list[str] | None, typer.Option("--namespace", "-n", help="A name or an id. Repeatable. Left out, the default one.")
]


@keys.command("list")
def list_keys(
    revoked: Annotated[bool, typer.Option("--revoked", help="Revoked ones too.")] = False, as_json: JsonOption = False
) -> None:
    """List keys."""
    rows = connect(as_person=True).rows("/v1/keys", include_revoked=revoked)
    show_rows(rows, as_json, "id", "name", "scopes", "last_used_at", *(["revoked_at"] if revoked else []))


@keys.command()
def create(
    name: str,
    namespace: Namespaces = None,
    allow: Annotated[
        list[str] | None,
        typer.Option(help="memory.read, memory.write, memory.erase or workspace.admin. Repeatable."),
    ] = None,
    agent: Annotated[str | None, typer.Option(help="An agent's id. The key is then good for MCP alone.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a key, and print it. Without --allow it reads, writes and exports."""
    body = {"name": name, "scopes": allow, "namespace_ids": namespace or None, "agent_id": agent}
    created = connect(as_person=True).post("/v1/keys", body)
    note(f"Key {created['id']} is shown only this once.")
    show(created, as_json, created["key"])


@keys.command()
def bind(
    key_id: UUID,
    namespaces: Annotated[list[str], typer.Argument(help="Names or ids. They replace the key's whole list.")],
    as_json: JsonOption = False,
) -> None:
    """Set the namespaces that a key reaches."""
    answer = connect(as_person=True).call("PUT", f"/v1/keys/{key_id}/namespaces", {"namespace_ids": namespaces})
    show(answer, as_json, f"The key reaches {', '.join(each['name'] for each in answer['data'])}.")


@keys.command()
def revoke(key_id: UUID, as_json: JsonOption = False) -> None:
    """Revoke a key, from its next request on."""
    show(connect(as_person=True).call("DELETE", f"/v1/keys/{key_id}"), as_json, "Revoked.")
