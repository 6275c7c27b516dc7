"""Choose a command's server and credential: an API key, or the session that `counterfoil login` saved."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_config_path

from counterfoil.domain.ids import digest
from counterfoil.entrypoints.cli.errors import CommandError, ExitCode
from counterfoil.entrypoints.cli.output import print_note

if TYPE_CHECKING:
    from counterfoil.entrypoints.cli.client import ApiClient


DEFAULT_URL = "http://127.0.0.1:8787"


def server_url() -> str:
    return os.environ.get("COUNTERFOIL_URL", "").strip().rstrip("/") or DEFAULT_URL


def connect(*, as_person: bool = False, agent: str | None = None, run: str | None = None) -> "ApiClient":
    """Make a client for COUNTERFOIL_URL. If there is both a key and a saved login, `as_person` picks the login."""
    from counterfoil.entrypoints.cli.client import ApiClient

    url, key = server_url(), os.environ.get("COUNTERFOIL_API_KEY", "").strip()
    headers = {name: value for name, value in (("x-agentics-agent", agent), ("x-agentics-run", run)) if value}
    if (as_person or not key) and (login := saved_login(url)):
        if key:
            print_note(f"Acting as {login.email}, and not with COUNTERFOIL_API_KEY.")
        return ApiClient(url, headers | login.headers)
    if not key:
        message = "Set COUNTERFOIL_API_KEY to a key (`counterfoil serve` prints the first), or run `counterfoil login`."
        raise CommandError("no_credential", message, ExitCode.NOT_ALLOWED)
    if not (key.isascii() and key.isprintable()):
        message = "COUNTERFOIL_API_KEY holds characters that no key has."
        raise CommandError("unauthorized", message, ExitCode.NOT_ALLOWED)
    return ApiClient(url, headers | {"authorization": f"Bearer {key}"})


class Login(NamedTuple):
    """A session, saved for each server in a file that only its user can read."""

    email: str
    cookie: str
    csrf_token: str

    @property
    def headers(self) -> dict[str, str]:
        return {"cookie": self.cookie, "x-csrf-token": self.csrf_token}


def saved_login(url: str) -> Login | None:
    try:
        return Login(**json.loads(_file_for(url).read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError):
        message = f"{_file_for(url)} cannot be read. Run `counterfoil login` again."
        raise CommandError("bad_login", message, ExitCode.NOT_ALLOWED) from None


def save_login(url: str, login: Login) -> None:
    file = _file_for(url)
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(json.dumps(login._asdict()))
    except OSError as error:
        raise CommandError("bad_login", f"The login cannot be saved in {file}: {error.strerror}.") from None


def drop_login(url: str) -> None:
    _file_for(url).unlink(missing_ok=True)


def _file_for(url: str) -> Path:
    return user_config_path("counterfoil") / "logins" / f"{digest(url)}.json"
