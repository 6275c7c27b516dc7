"""`counterfoil add`, `search`, `context`, `list`, `get` and `forget`."""

import json
import sys
from itertools import islice
from textwrap import indent
from typing import Annotated

import typer

from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client import Json, connect
from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.ids import MemoryId
from counterfoil.entrypoints.cli.client.options import (
    MEMORIES,
    Limit,
    Metadata,
    Namespace,
    Scope,
    Wait,
    Yes,
    confirm,
    metadata_of,
)
from counterfoil.entrypoints.cli.client.output import (
    note,
    one_line,
    plain,
    print_json,
    say,
    show,
    show_fields,
    show_rows,
)
from counterfoil.entrypoints.cli.client.waiting import fault_in, wait_for_job

app = typer.Typer()

Query = Annotated[list[str], typer.Argument(metavar="QUERY", help="A question, or a few words.")]

# UTF-16 takes up to twice the room of the 1 MiB that a memory may be.
_MAX_PIPED_BYTES = 2 * 1024 * 1024 + 4


@app.command(rich_help_panel=MEMORIES)
def add(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to remember, or - for standard input.")],
    namespace: Namespace = None,
    scope: Scope = None,
    meta: Metadata = None,
    source: Annotated[str | None, typer.Option(help="Where it came from.")] = None,
    occurred_at: Annotated[str | None, typer.Option(help="When it happened, in ISO 8601.")] = None,
    expires_at: Annotated[str | None, typer.Option(help="When to forget it, in ISO 8601.")] = None,
    semantic_key: Annotated[str | None, typer.Option(help="Supersedes the memory that has this key.")] = None,
    agent: Annotated[str | None, typer.Option(help="The agent that writes it: a name, an id or a token.")] = None,
    run: Annotated[str | None, typer.Option(help="The chat or task that it is part of.")] = None,
    wait: Wait = True,
    as_json: JsonOption = False,
) -> None:
    """Add a memory, and print its id."""
    body = {
        "content": _piped_text() if words == ["-"] else " ".join(words),
        "namespace": namespace,
        "scope": scope,
        "metadata": metadata_of(meta),
        "source": source,
        "occurred_at": occurred_at,
        "expires_at": expires_at,
        "semantic_key": semantic_key,
    }
    api = connect(agent=agent, run=run)
    accepted = api.post("/v1/memories", body)
    if accepted["duplicate"]:
        note("That memory was there already.")
    if wait and accepted["stage"] != "done":
        if fault := fault_in(wait_for_job(api, accepted["job_id"])):
            raise Failed("ingest_failed", fault, Exit.INCOMPLETE, details=accepted)
        accepted["stage"] = "done"
    show(accepted, as_json, accepted["memory_id"])


@app.command(rich_help_panel=MEMORIES)
def search(
    query: Query,
    namespace: Namespace = None,
    scope: Scope = None,
    meta: Metadata = None,
    since: Annotated[str | None, typer.Option(help="Only what happened from then on, in ISO 8601.")] = None,
    until: Annotated[str | None, typer.Option(help="Only what happened up to then.")] = None,
    limit: Annotated[int, typer.Option("--limit", "-k", help="At most this many hits, up to 50.")] = 8,
    why: Annotated[bool, typer.Option("--why", help="Say why each is a hit.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find the memories that best answer a query."""
    filters = {"scope": scope, "metadata": metadata_of(meta), "since": since, "until": until}
    namespaces = None if namespace is None else [namespace]
    body = {"query": " ".join(query), "namespace_ids": namespaces, "k": limit, "filters": filters}
    found = connect().post("/v1/memories/search", body)
    if as_json:
        print_json(found)
        return
    if found["degraded"]:
        note(f"The search was less than whole: {found['degraded']}")
    if not found["hits"]:
        note("Nothing was found.")
    for hit in found["hits"]:
        say(_heading(hit), bold=True)
        say(indent(plain(hit["content"]), "  "))
        if why:
            say(f"  {hit['why']['summary']}", dim=True)
        say()


@app.command(rich_help_panel=MEMORIES)
def context(
    query: Query,
    namespace: Namespace = None,
    scope: Scope = None,
    max_tokens: Annotated[int, typer.Option(help="The room that the pack may take.")] = 1500,
    max_items: Annotated[int, typer.Option(help="At most this many memories.")] = 8,
    as_json: JsonOption = False,
) -> None:
    """Print a context pack, as a model would get it."""
    body = {"query": " ".join(query), "scope": scope, "max_tokens": max_tokens, "max_items": max_items}
    pack = connect().post("/v1/recall/context", body | {"namespace": namespace})
    show(pack, as_json, pack["context_text"])


@app.command("list", rich_help_panel=MEMORIES)
def list_memories(
    words: Annotated[list[str] | None, typer.Argument(help='Only those with these words, "phrases" or a OR b.')] = None,
    namespace: Namespace = None,
    scope: Scope = None,
    agent: Annotated[str | None, typer.Option(help="Only this agent's, by name or id.")] = None,
    run: Annotated[str | None, typer.Option(help="Only this run's.")] = None,
    limit: Limit = 25,
    as_json: JsonOption = False,
) -> None:
    """List memories, newest first."""
    filters = {"namespace_id": namespace, "scope": scope, "agent_id": agent, "run_id": run}
    rows = connect().rows("/v1/memories", q=" ".join(words or []) or None, limit=min(limit or 100, 100), **filters)
    show_rows(islice(rows, limit or None), as_json, "id", "created_at", "excerpt")


@app.command(rich_help_panel=MEMORIES)
def get(memory_id: MemoryId, scope: Scope = None, as_json: JsonOption = False) -> None:
    """Show a memory, with its whole text."""
    memory = connect().get(f"/v1/memories/{memory_id}", scope=scope)
    if as_json:
        print_json(memory)
        return
    provenance = {name: value for name, value in memory["provenance"].items() if value}
    show_fields(memory | provenance, "content", "provenance")
    say(f"\n{memory['content']}")


@app.command(rich_help_panel=MEMORIES)
def forget(
    memory_id: MemoryId,
    scope: Scope = None,
    erase: Annotated[bool, typer.Option("--erase", help="Erase it at once. That cannot be undone.")] = False,
    yes: Yes = False,
    as_json: JsonOption = False,
) -> None:
    """Forget a memory. Unless erased, it can be restored for a time."""
    if erase:
        confirm("Erase this memory for good?", yes)
    mode = "hard_delete" if erase else None
    answer = connect().call("DELETE", f"/v1/memories/{memory_id}", scope=scope, mode=mode)
    show(answer, as_json, "Erased." if erase else f"Forgotten. To undo that: counterfoil restore {memory_id}")


def _piped_text() -> str:
    data = sys.stdin.buffer.read(_MAX_PIPED_BYTES + 1)
    if len(data) > _MAX_PIPED_BYTES:
        raise Failed("content_too_large", "Standard input is over the 1 MiB that a memory may be.")
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").rstrip("\n")
    except UnicodeDecodeError:
        message = "Standard input is not UTF-8 or UTF-16 text. `counterfoil import` reads PDFs and other encodings."
        raise Failed("unsupported_file", message) from None


def _heading(hit: Json) -> str:
    location, metadata = hit["location"], hit["metadata"]
    page = location.get("page") and f"page {location['page']}"
    facts = [hit["scope"], metadata.get("filename") or metadata.get("url"), page, location.get("heading")]
    return "  ".join(
        [f"{hit['score']:.2f}", hit["memory_id"], hit["occurred_at"][:10], *map(one_line, filter(None, facts))]
    )
