"""`counterfoil erase`: count one scope's memories, and erase them."""

from typing import Annotated

import typer

from counterfoil.entrypoints.cli.credentials import connect
from counterfoil.entrypoints.cli.errors import CommandError, ExitCode
from counterfoil.entrypoints.cli.options import MEMORIES, JsonOption, Namespace, Yes, confirm
from counterfoil.entrypoints.cli.output import Json, show

app = typer.Typer()

_POLL_SECONDS = 0.5


@app.command(rich_help_panel=MEMORIES)
def erase(
    scope: Annotated[str, typer.Argument(help="The end user or project.")],
    namespace: Namespace = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count what would be erased.")] = False,
    yes: Yes = False,
    as_json: JsonOption = False,
) -> None:
    """Erase every memory in a scope, forgotten ones and old versions too. That cannot be undone."""
    api, where = connect(), {"scope": scope, "namespace": namespace}
    preview = api.get("/v1/erasures/preview", **where)
    if dry_run:
        show(preview, as_json, f"Would erase {_described(preview)}.")
        return
    if preview["exact"] and not (preview["memories"] or preview["moved"]):
        raise CommandError(
            "not_found", f"The scope {scope!r} holds no memories. Check its spelling.", ExitCode.NOT_FOUND
        )
    confirm(f"Erase {_described(preview)}, for good?", yes)
    erasure = api.post("/v1/erasures", where)
    while erasure["status"] == "running":
        api.pause(_POLL_SECONDS)
        erasure |= api.get(f"/v1/erasures/{erasure['id']}")
    show(erasure, as_json, f"Erased {_memories(erasure['erased'])}{_moved(erasure)}. Receipt: {erasure['receipt_id']}")


def _described(preview: Json) -> str:
    retired = f" ({preview['retired']:,} forgotten or superseded)" if preview["retired"] else ""
    return f"{'' if preview['exact'] else 'at least '}{_memories(preview['memories'])}{retired}{_moved(preview)}"


def _moved(counts: Json) -> str:
    return f", and the past of {_memories(counts['moved'])} now in another scope" if counts["moved"] else ""


def _memories(count: int) -> str:
    return "1 memory" if count == 1 else f"{count:,} memories"
