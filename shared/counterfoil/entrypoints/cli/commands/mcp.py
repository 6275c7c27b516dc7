"""`counterfoil mcp`."""

import os
import signal
import sys
from contextlib import ExitStack, closing, suppress
from typing import Annotated

import typer

from counterfoil.domain.errors import Invalid
from counterfoil.entrypoints.cli.backends import DataOption, local_backend

app = typer.Typer()


@app.command()
def mcp(
    scope: Annotated[
        str | None, typer.Option(envvar="COUNTERFOIL_SCOPE", help="Left out, the git repository that this runs in.")
    ] = None,
    no_scope: Annotated[bool, typer.Option("--no-scope", help="Reach every scope, in a repository too.")] = False,
    namespace: Annotated[str | None, typer.Option(envvar="COUNTERFOIL_NAMESPACE", help="An id or a name.")] = None,
    agent: Annotated[
        str | None, typer.Option(envvar="COUNTERFOIL_AGENT", help="An id or a name. Left out, the client's own name.")
    ] = None,
    data: DataOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="For a server that this starts. 0 is any.")] = 0,
) -> None:
    """Speak MCP on stdio, for the server at COUNTERFOIL_URL or else for one on this machine."""
    from counterfoil.entrypoints.cli.bridge.projects import git_scope
    from counterfoil.entrypoints.cli.bridge.relay import Relay, Server
    from counterfoil.entrypoints.cli.bridge.servers import FolderServer, RemoteServer

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    url, key = (os.environ.get(f"COUNTERFOIL_{name}", "").strip() for name in ("URL", "API_KEY"))
    if url and not key:
        raise Invalid("key_required", "COUNTERFOIL_URL is set, so set COUNTERFOIL_API_KEY too.")
    if key and not (key.isascii() and key.isprintable()):
        raise Invalid("key_required", "COUNTERFOIL_API_KEY holds characters that no key has.")
    binding = {"namespace": namespace, "scope": None if no_scope else scope or git_scope()}
    with ExitStack() as running, suppress(KeyboardInterrupt):
        server: Server = RemoteServer(url.rstrip("/"), key)
        if not url:
            with closing(local_backend(data)) as backend:
                server = running.enter_context(closing(FolderServer(backend, key, port)))
        typer.echo(f"counterfoil mcp: {server.url()}, scope {binding['scope'] or '(all)'}", err=True)
        given = {name: value for name, value in binding.items() if value}
        Relay(server, given, agent, sys.stdout.buffer).run(sys.stdin.buffer)
