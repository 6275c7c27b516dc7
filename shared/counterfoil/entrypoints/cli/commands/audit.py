"""`counterfoil audit`: checks what is stored against the log."""

import json
from pathlib import Path
from typing import Annotated

import typer

from counterfoil.domain.errors import NotFound
from counterfoil.entrypoints.cli.backends import DataOption, JsonOption, StackOption, open_backend

app = typer.Typer()


@app.command()
def audit(
    workspace: Annotated[
        str | None, typer.Option(help="Its id. Left out, that of the checkpoint or the key, or else every one.")
    ] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(help="A checkpoint that you saved earlier: the note, or the answer of GET /v1/log.")
    ] = None,
    key: Annotated[
        str | None,
        typer.Option(help="A verifier key. Left out, the one in the checkpoint's file, or else the backend's."),
    ] = None,
    data: DataOption = None,
    stack: StackOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay the log, and name anything altered, dropped or added behind the API's back. Exits 0 only if nothing is."""
    from counterfoil.domain.identity import WORKSPACE_DIRECTORY
    from counterfoil.entrypoints.cli.saved import read_checkpoint
    from counterfoil.features.admin.audit import audit_workspaces
    from counterfoil.features.receipts.log import origin_of
    from counterfoil.storage.repository import scan_partition
    from counterfoil_client.verifier.notes import Checkpoint, VerifierKey

    note, saved_key = read_checkpoint(checkpoint) if checkpoint else (None, None)
    given = saved_key if key is None else key
    verifier = None if given is None else VerifierKey.parse(given)
    origin = Checkpoint.parse(note.partition("\n\n")[0] + "\n").origin if note else verifier.name if verifier else None
    if workspace is not None:
        origin = origin_of(workspace)
    backend = open_backend(data, stack)
    every_id = (item.key.sort for item in scan_partition(backend.table, WORKSPACE_DIRECTORY))
    if not (workspace_ids := [each for each in every_id if origin in (None, origin_of(each))]):
        raise NotFound("not_found", f"There is no workspace here{f' with the log {origin!r}' if origin else ''}.")
    reports = audit_workspaces(backend, workspace_ids, verifier.public_key if verifier else None, note)
    ok = all(report.ok for report in reports)
    if as_json:
        typer.echo(json.dumps({"ok": ok, "workspaces": [report.model_dump() for report in reports]}))
    else:
        for report in reports:
            counts = f"{report.receipts} receipts, {report.log_size} in the log, {report.memories} memories"
            typer.echo(f"Workspace {report.workspace_id}: {'ok' if report.ok else 'FAILED'} ({counts})")
            if len(report.verifier_keys) > 1:
                typer.echo(f"  It has moved. Its verifier key is now {report.verifier_keys[-1]}")
            for finding in report.findings:
                typer.echo("  {subject} {id!r} {problem}: {detail}".format_map(finding))
            if report.truncated:
                typer.echo("  There may be more.")
    raise typer.Exit(0 if ok else 1)
