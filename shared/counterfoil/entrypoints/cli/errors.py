"""Define how a command fails: one line that names the fix, and an exit code."""

from enum import IntEnum
from typing import Any

from counterfoil.domain.errors import CounterfoilError


class ExitCode(IntEnum):
    REFUSED = 1
    USAGE = 2
    NOT_FOUND = 3
    NOT_ALLOWED = 4
    UNAVAILABLE = 5
    AWAITS_APPROVAL = 6
    INCOMPLETE = 7


_BY_STATUS = {
    401: ExitCode.NOT_ALLOWED,
    403: ExitCode.NOT_ALLOWED,
    404: ExitCode.NOT_FOUND,
    429: ExitCode.UNAVAILABLE,
    500: ExitCode.UNAVAILABLE,
    503: ExitCode.UNAVAILABLE,
    504: ExitCode.UNAVAILABLE,
}
_ADVICE = {
    "user_session_required": "Run `counterfoil login`.",
    "namespace_management_forbidden": "Run `counterfoil login`.",
    "session_expired": "Run `counterfoil login`.",
    "agent_required": "Give it as --agent; `counterfoil agents create NAME` makes one.",
    "scope_required": "Give it as --scope.",
}


class CommandError(CounterfoilError):
    """A command's failure. `status` is the HTTP status, if the error came from the API."""

    def __init__(
        self,
        code: str,
        message: str,
        exit_code: ExitCode = ExitCode.REFUSED,
        status: int | None = None,
        details: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(code, message)
        self.exit_code, self.status, self.details = exit_code, status, details or {}

    @property
    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "details": self.details}


def api_error(url: str, status: int, code: str, message: str, details: dict[str, Any], *, by_key: bool) -> CommandError:
    """Convert an error response of the API to a command's error, with advice on the fix."""
    exit_code = _BY_STATUS.get(status, ExitCode.REFUSED)
    if code == "route_not_found":
        return wrong_url(url, "has no such route")
    if code == "approval_required":
        exit_code = ExitCode.AWAITS_APPROVAL
        message = (
            f"This waits for an owner or an admin to run `counterfoil approvals approve {details['approval_id']}`."
            " Then run this command again."
        )
    elif status == 401 and by_key:
        message = f"{url} does not accept this key. Set COUNTERFOIL_API_KEY to one of its keys. It said: {message}"
    elif code in _ADVICE:
        message = f"{message} {_ADVICE[code]}"
    return CommandError(code, message, exit_code, status, details)


def usage_error(message: str) -> CommandError:
    return CommandError("invalid_request", message, ExitCode.USAGE)


def wrong_url(url: str, cause: str) -> CommandError:
    message = f"{url} {cause}. Set COUNTERFOIL_URL to the address that `counterfoil serve` or the deploy printed."
    return CommandError("unreachable", message, ExitCode.UNAVAILABLE)
