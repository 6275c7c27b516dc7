"""Finds the commands and runs one. Commands import what they need when they run, so that `--help` is quick."""

import pkgutil
import sys
from importlib import import_module

import typer

from counterfoil.domain.errors import CounterfoilError
from counterfoil.entrypoints.cli import commands
from counterfoil.entrypoints.cli.client.failures import Failed
from counterfoil.entrypoints.cli.client.output import note, print_json
from counterfoil_client.verifier import NoteError

app = typer.Typer(
    help="Memory for AI agents that can prove what it did.", no_args_is_help=True, pretty_exceptions_enable=False
)
for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    app.add_typer(import_module(module.name).app)


def main() -> None:
    try:
        app()
    except Failed as failure:
        if "--json" in sys.argv:
            print_json({"error": failure.as_json})
        note(f"counterfoil: {failure.message}")
        sys.exit(failure.exit_code)
    except CounterfoilError as error:
        if "--json" in sys.argv:
            print_json({"error": {"code": error.code, "message": error.message, "details": error.details}})
        typer.echo(f"counterfoil: {error.message}", err=True)
        sys.exit(1)
    except NoteError as error:
        if "--json" in sys.argv:
            print_json({"error": {"code": "invalid_note", "message": str(error), "details": {}}})
        typer.echo(f"counterfoil: {error}", err=True)
        sys.exit(1)
