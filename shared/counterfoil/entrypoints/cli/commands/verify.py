"""`counterfoil verify`: checks a bundle with no server."""

from pathlib import Path
from typing import Annotated

import typer

from counterfoil.domain.errors import Invalid
from counterfoil.entrypoints.cli.backends import JsonOption, plain_errors

app = typer.Typer()


@app.command()
def verify(
    bundle: Annotated[Path, typer.Argument(help="The answer of GET /v1/receipts/{id}/bundle, in a file.")],
    key: Annotated[str, typer.Option(help="The `verifier_key` of GET /v1/log.")],
    query: Annotated[str | None, typer.Option(help="Also check that a search's receipt is of this query.")] = None,
    query_salt: Annotated[str | None, typer.Option(help="The `query_salt` that the search answered with.")] = None,
    log: Annotated[
        Path | None,
        typer.Option(help="The answer of GET /v1/log, so that a key from before a move still serves."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a receipt bundle offline, with its opening if it has one. Exits 0 only if all of it holds."""
    from counterfoil.entrypoints.cli.saved import read_bundle, read_handovers
    from counterfoil.features.receipts.bundles import Opening, verify_bundle
    from counterfoil.features.receipts.handovers import Handover, find_signing_key, key_chain
    from counterfoil_client.verifier.notes import VerifierKey

    if (query is None) != (query_salt is None):
        raise Invalid("invalid_request", "Give --query and --query-salt together.")
    with plain_errors():
        openings = [] if query is None else [Opening(salt=(query_salt or "").strip(), values={"query": query})]
    saved = read_bundle(bundle)
    keys = key_chain([Handover.open(note) for note in read_handovers(log)] if log else [], VerifierKey.parse(key))
    verification = verify_bundle(saved, find_signing_key(saved.checkpoint, keys), *openings)
    if as_json:
        typer.echo(verification.model_dump_json())
    else:
        for step in verification.steps:
            typer.echo(f"{'ok' if step.ok else 'FAILED':7}{step.detail}")
        typer.echo("The receipt holds." if verification.verified else "The receipt does not hold.")
    raise typer.Exit(0 if verification.verified else 1)
