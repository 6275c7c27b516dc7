"""`counterfoil reindex`."""

import typer

from counterfoil.cli.client.output import show
from counterfoil.cli.homes import DataOption, JsonOption, StackOption, existing_home
from counterfoil.cli.progress import indexing_progress

app = typer.Typer()


@app.command()
def reindex(data: DataOption = None, stack: StackOption = None, as_json: JsonOption = False) -> None:
    """Rebuild the search index from the stored memories, with the model that is now set.

    If it is interrupted, run it again and it goes on from where it was. On one machine, stop the server first.
    """
    from counterfoil.ingest.rebuilding import count_memories

    if stack:
        from counterfoil.aws import rebuilding as on_aws
        from counterfoil.aws.stacks import DeployedStack

        deployed = DeployedStack(stack)
        with indexing_progress(total := count_memories(deployed.home.table)) as report:
            on_aws.reindex(deployed, report)
    else:
        from counterfoil.local import rebuilding as here
        from counterfoil.local.server import sole_use_of

        home = existing_home(data)
        with sole_use_of(home.folder), indexing_progress(total := count_memories(home.table)) as report:
            here.reindex(home, report)
            home.close()
    show({"indexed": total}, as_json, f"Memories indexed: {total}")
