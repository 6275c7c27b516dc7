"""`counterfoil webhooks`: manage webhooks, and list and replay their deliveries."""

from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal
from uuid import UUID

import typer

from counterfoil.entrypoints.cli.credentials import connect
from counterfoil.entrypoints.cli.options import WORKSPACE, JsonOption, Limit, Metadata, Namespace, Scope, parse_metadata
from counterfoil.entrypoints.cli.output import Json, show, show_rows

if TYPE_CHECKING:
    from counterfoil.entrypoints.cli.client import ApiClient


app = typer.Typer()
webhooks = typer.Typer(help="Manage webhooks and their deliveries.", no_args_is_help=True)
app.add_typer(webhooks, name="webhooks", rich_help_panel=WORKSPACE)

Agent = Annotated[
    str | None,
    typer.Option("--agent", help="The owning agent's id or token. A signed-in admin needs it only to create."),
]


@webhooks.command("list")
def list_webhooks(agent: Agent = None, as_json: JsonOption = False) -> None:
    """List webhooks."""
    show_rows(_connect(agent).list_rows("/v1/webhooks"), as_json, "id", "name", "host", "pattern", "silenced")


@webhooks.command()
def create(
    url: Annotated[str, typer.Argument(help="A public https URL.")],
    agent: Agent = None,
    name: str | None = None,
    namespace: Namespace = None,
    scope: Scope = None,
    meta: Metadata = None,
    source: Annotated[str | None, typer.Option(help="Only memories from this source.")] = None,
    path: Annotated[str | None, typer.Option(help="Only this path; % stands for any text.")] = None,
    words: Annotated[str | None, typer.Option(help="Only memories with these words.")] = None,
    written_by: Annotated[str | None, typer.Option(help="Only this agent's memories, by name or id.")] = None,
    event: Annotated[list[str] | None, typer.Option(help="A type to hear besides memory.admitted. Repeatable.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a webhook for the memories that match every filter given. Its secret is shown only this once."""
    pattern: Json = {"namespace_id": namespace, "scope": scope, "source": source, "path": path, "q": words}
    pattern |= {"agent_id": written_by, "metadata": parse_metadata(meta) or None}
    body = {"webhook_url": url, "name": name, "pattern": pattern, "events": event}
    created = _connect(agent).post("/v1/webhooks", body)
    show(created, as_json, f"id      {created['id']}\nsecret  {created['secret']}")


@webhooks.command()
def delete(webhook_id: UUID, agent: Agent = None, as_json: JsonOption = False) -> None:
    """Delete a webhook, with its deliveries."""
    show(_connect(agent).fetch("DELETE", f"/v1/webhooks/{webhook_id}"), as_json, "Deleted.")


@webhooks.command()
def rotate(
    webhook_id: UUID,
    overlap_seconds: Annotated[
        int | None, typer.Option(help="How long the old one signs too. Left out, a day.")
    ] = None,
    agent: Agent = None,
    as_json: JsonOption = False,
) -> None:
    """Replace a webhook's secret, and print the new one."""
    rotated = _connect(agent).post(f"/v1/webhooks/{webhook_id}/rotate", {"overlap_seconds": overlap_seconds})
    show(rotated, as_json, rotated["secret"])


@webhooks.command()
def rebind(webhook_id: UUID, key_id: UUID, as_json: JsonOption = False) -> None:
    """Have a webhook hear what another key can read. Takes a login."""
    show(_connect(None).post(f"/v1/webhooks/{webhook_id}/rebind", {"key_id": str(key_id)}), as_json, "Rebound.")


@webhooks.command()
def deliveries(
    webhook_id: UUID,
    status: Literal["pending", "delivered", "dead", "withheld"] | None = None,
    limit: Limit = 25,
    agent: Agent = None,
    as_json: JsonOption = False,
) -> None:
    """List a webhook's deliveries, newest first."""
    rows = _connect(agent).list_rows(f"/v1/webhooks/{webhook_id}/deliveries", status=status)
    shown = (row | {"error": row["attempts"][-1]["error"] if row["attempts"] else None} for row in rows)
    show_rows(islice(shown, limit or None), as_json, "id", "type", "status", "error")


@webhooks.command()
def replay(webhook_id: UUID, delivery_id: UUID, agent: Agent = None, as_json: JsonOption = False) -> None:
    """Send a delivery again."""
    show(_connect(agent).post(f"/v1/webhooks/{webhook_id}/deliveries/{delivery_id}/replay"), as_json, "Queued.")


def _connect(agent: str | None) -> "ApiClient":
    return connect(as_person=agent is None, agent=agent)
