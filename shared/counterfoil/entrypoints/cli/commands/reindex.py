"""`counterfoil reindex`."""

import typer

from counterfoil.entrypoints.cli.backends import DataOption, JsonOption, StackOption, existing_backend
from counterfoil.entrypoints.cli.client.output import show
from counterfoil.entrypoints.cli.progress import indexing_progress

app = typer.Typer()


@app.command()
def reindex(data: DataOption = None, stack: StackOption = None, as_json: JsonOption = False) -> None:
    """Rebuild the search index from the stored memories, with the model that is now set.

    If it is interrupted, run it again and it goes on from where it was. On one machine, stop the server first.
    """
    from counterfoil.features.ingest.rebuild import count_memories

    if stack:
        from counterfoil.adapters.aws import rebuild as aws_rebuild
        from counterfoil.adapters.aws.stacks import DeployedStack

        deployed = DeployedStack(stack)
        with indexing_progress(total := count_memories(deployed.backend.store)) as report:
            aws_rebuild.reindex(deployed, report)
    else:
        from counterfoil.adapters.local import rebuild
        from counterfoil.adapters.local.folder_lock import lock_folder

        backend = existing_backend(data)
        with lock_folder(backend.folder), indexing_progress(total := count_memories(backend.store)) as report:
            rebuild.reindex(backend, report)
            backend.close()
    show({"indexed": total}, as_json, f"Memories indexed: {total}")
