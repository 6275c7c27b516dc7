"""`counterfoil agents`."""

from uuid import UUID

import typer

from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client import connect
from counterfoil.entrypoints.cli.client.options import WORKSPACE
from counterfoil.entrypoints.cli.client.output import show, show_rows

app = typer.Typer()
agents = typer.Typer(help="Make and delete agents. Takes a login, or a workspace.admin key.", no_args_is_help=True)
app.add_typer(agents, name="agents", rich_help_panel=WORKSPACE)


@agents.command("list")
def list_agents(as_json: JsonOption = False) -> None:
    """List agents."""
    show_rows(connect(as_person=True).rows("/v1/agents"), as_json, "id", "name", "created_at")


@agents.command()
def create(name: str, as_json: JsonOption = False) -> None:
    """Make an agent. Its token is shown only this once."""
    created = connect(as_person=True).post("/v1/agents", {"name": name})
    show(created, as_json, f"id     {created['id']}\ntoken  {created['token']}")


@agents.command()
def delete(agent_id: UUID, as_json: JsonOption = False) -> None:
    """Delete an agent. Its token, keys and webhooks stop working, and its memories stay."""
    show(connect(as_person=True).call("DELETE", f"/v1/agents/{agent_id}"), as_json, "Deleted.")
