"""What the commands that use the public API share. Only `connect` loads an HTTP library."""

import os
from typing import TYPE_CHECKING, Any

from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.logins import saved_login
from counterfoil.entrypoints.cli.client.output import note

if TYPE_CHECKING:
    from counterfoil.entrypoints.cli.client.connection import Connection


Json = dict[str, Any]

DEFAULT_URL = "http://127.0.0.1:8787"


def server_url() -> str:
    return os.environ.get("COUNTERFOIL_URL", "").strip().rstrip("/") or DEFAULT_URL


def connect(*, as_person: bool = False, agent: str | None = None, run: str | None = None) -> "Connection":
    """With both a key and a login at hand, `as_person` picks the login."""
    from counterfoil.entrypoints.cli.client.connection import Connection

    url, key = server_url(), os.environ.get("COUNTERFOIL_API_KEY", "").strip()
    headers = {name: value for name, value in (("x-agentics-agent", agent), ("x-agentics-run", run)) if value}
    if (as_person or not key) and (login := saved_login(url)):
        if key:
            note(f"Acting as {login.email}, and not with COUNTERFOIL_API_KEY.")
        return Connection(url, headers | login.headers)
    if not key:
        message = "Set COUNTERFOIL_API_KEY to a key (`counterfoil serve` prints the first), or run `counterfoil login`."
        raise Failed("no_credential", message, Exit.NOT_ALLOWED)
    if not (key.isascii() and key.isprintable()):
        raise Failed("unauthorized", "COUNTERFOIL_API_KEY holds characters that no key has.", Exit.NOT_ALLOWED)
    return Connection(url, headers | {"authorization": f"Bearer {key}"})
