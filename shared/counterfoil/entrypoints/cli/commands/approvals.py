"""`counterfoil approvals`."""

from itertools import islice
from typing import Annotated
from uuid import UUID

import typer

from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client import connect
from counterfoil.entrypoints.cli.client.options import WORKSPACE, Limit
from counterfoil.entrypoints.cli.client.output import print_json, say, show, show_fields, show_rows

app = typer.Typer()
approvals = typer.Typer(help="See what waits for a person, and decide. Deciding takes a login.", no_args_is_help=True)
app.add_typer(approvals, name="approvals", rich_help_panel=WORKSPACE)


@approvals.command("list")
def list_approvals(
    every: Annotated[bool, typer.Option("--all", help="Also those that wait no more.")] = False,
    limit: Limit = 25,
    as_json: JsonOption = False,
) -> None:
    """List what waits, newest first."""
    rows = connect(as_person=True).rows("/v1/approvals", status=None if every else "pending", limit=100)
    show_rows(islice(rows, limit or None), as_json, "id", "status", "summary", "excerpt")


@approvals.command()
def get(approval_id: UUID, as_json: JsonOption = False) -> None:
    """Show who asks, and for exactly what."""
    approval = connect(as_person=True).get(f"/v1/approvals/{approval_id}")
    if as_json:
        print_json(approval)
        return
    subject = dict(approval["subject"] or {})
    memories = [*subject.pop("memories", []), *approval["memories"]]
    show_fields(approval | {"subject": subject}, "memories", "excerpt", "subject_salt")
    for memory in memories:
        say()
        show_fields(memory)


@approvals.command()
def approve(approval_id: UUID, as_json: JsonOption = False) -> None:
    """Approve. Whoever asked then repeats the request."""
    show(connect(as_person=True).post(f"/v1/approvals/{approval_id}/approve"), as_json, "Approved.")


@approvals.command()
def deny(approval_id: UUID, as_json: JsonOption = False) -> None:
    """Deny, or take back an approval that has not been used."""
    show(connect(as_person=True).post(f"/v1/approvals/{approval_id}/deny"), as_json, "Denied.")
