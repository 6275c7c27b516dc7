"""The session that `counterfoil login` keeps for each server, in a file that only its user can read."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from platformdirs import user_config_path

from counterfoil.domain.ids import digest
from counterfoil.entrypoints.cli.client.failures import Exit, Failed


@dataclass(frozen=True)
class Login:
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
        raise Failed("bad_login", message, Exit.NOT_ALLOWED) from None


def save_login(url: str, login: Login) -> None:
    file = _file_for(url)
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(json.dumps(asdict(login)))
    except OSError as error:
        raise Failed("bad_login", f"The login cannot be saved in {file}: {error.strerror}.") from None


def drop_login(url: str) -> None:
    _file_for(url).unlink(missing_ok=True)


def _file_for(url: str) -> Path:
    return user_config_path("counterfoil") / "logins" / f"{digest(url)}.json"
