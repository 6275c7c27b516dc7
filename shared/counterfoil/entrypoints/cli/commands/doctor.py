"""`counterfoil doctor`."""

from typing import Annotated

import typer

from counterfoil.domain.errors import CounterfoilError
from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client.output import print_json

app = typer.Typer()


@app.command()
def doctor(
    stack: Annotated[str, typer.Option(help="A deployed stack's name.")] = "Counterfoil", as_json: JsonOption = False
) -> None:
    """Check a stack's model, quota, index, queues and background work, and name the fix for each failure."""
    from counterfoil.adapters.aws.checks import checks_of
    from counterfoil.adapters.aws.stacks import DeployedStack

    findings = []
    for name, check in checks_of(DeployedStack(stack)).items():
        try:
            ok, detail = True, check()
        except CounterfoilError as error:
            ok, detail = False, error.message
        findings.append({"check": name, "ok": ok, "detail": detail})
        if not as_json:
            typer.echo(f"{'ok' if ok else 'FAILED':7} {name:7} {detail}")
    if as_json:
        print_json({"data": findings})
    raise typer.Exit(0 if all(each["ok"] for each in findings) else 1)
