"""`counterfoil doctor`."""

from typing import Annotated

import typer

from counterfoil.errors import CounterfoilError

app = typer.Typer()


@app.command()
def doctor(stack: Annotated[str, typer.Option(help="A deployed stack's name.")] = "Counterfoil") -> None:
    """Check a stack's model, quota, index, queues and background work, and name the fix for each failure."""
    from counterfoil.aws.checks import checks_of
    from counterfoil.aws.stacks import DeployedStack

    failures = 0
    for name, check in checks_of(DeployedStack(stack)).items():
        try:
            typer.echo(f"ok      {name:7} {check()}")
        except CounterfoilError as error:
            failures += 1
            typer.echo(f"FAILED  {name:7} {error.message}")
    raise typer.Exit(1 if failures else 0)
