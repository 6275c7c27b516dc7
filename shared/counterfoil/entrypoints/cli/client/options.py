"""Options that several commands take."""

import json
import sys
from typing import Annotated, Any

import typer

from counterfoil.entrypoints.cli.client.failures import Exit, Failed

MEMORIES = "Memories"
WORKSPACE = "Your workspace"

Namespace = Annotated[str | None, typer.Option("--namespace", "-n", help="A namespace's name or id.")]
Scope = Annotated[str | None, typer.Option("--scope", "-s", help="One end user or project.")]
Metadata = Annotated[
    list[str] | None,
    typer.Option(
        "--meta", "-m", metavar="KEY=VALUE", help="Metadata; KEY:=JSON for a value that is not text. Repeatable."
    ),
]
Limit = Annotated[int, typer.Option(min=0, help="At most this many. 0 for all.")]
Wait = Annotated[bool, typer.Option(help="Wait until it is searchable.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def metadata_of(pairs: list[str] | None) -> dict[str, Any]:
    metadata = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        if not (key.removesuffix(":") and equals):
            raise Failed("invalid_request", f"--meta takes KEY=VALUE or KEY:=JSON, not {pair!r}.", Exit.USAGE)
        try:
            metadata[key.removesuffix(":")] = json.loads(value) if key.endswith(":") else value
        except (ValueError, RecursionError):
            raise Failed("invalid_request", f"--meta {key}= needs JSON after it.", Exit.USAGE) from None
    return metadata


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise Failed("confirmation_required", f"{question} Add --yes to say so.", Exit.USAGE)
    typer.confirm(question, abort=True, err=True)
