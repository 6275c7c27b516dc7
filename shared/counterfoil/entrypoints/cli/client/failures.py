"""How a command fails: one line that names the fix, and an exit code."""

from enum import IntEnum
from typing import Any

from counterfoil.domain.errors import CounterfoilError


class Exit(IntEnum):
    REFUSED = 1
    USAGE = 2
    NOT_FOUND = 3
    NOT_ALLOWED = 4
    UNAVAILABLE = 5
    AWAITS_APPROVAL = 6
    INCOMPLETE = 7


_BY_STATUS = {
    401: Exit.NOT_ALLOWED,
    403: Exit.NOT_ALLOWED,
    404: Exit.NOT_FOUND,
    429: Exit.UNAVAILABLE,
    500: Exit.UNAVAILABLE,
    503: Exit.UNAVAILABLE,
    504: Exit.UNAVAILABLE,
}
_ADVICE = {
    "user_session_required": "Run `counterfoil login`.",
    "namespace_management_forbidden": "Run `counterfoil login`.",
    "session_expired": "Run `counterfoil login`.",
    "agent_required": "Give it as --agent; `counterfoil agents create NAME` makes one.",
    "scope_required": "Give it as --scope.",
}


class Failed(CounterfoilError):
    def __init__(
        self,
        code: str,
        message: str,
        exit_code: Exit = Exit.REFUSED,
        status: int | None = None,
        details: dict[str, Any] | None = None,
    ) -> None:
        """`status` is the API's, if it was the API that refused."""
        super().__init__(code, message)
        self.exit_code, self.status, self.details = exit_code, status, details or {}

    @property
    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "details": self.details}


def refusal(url: str, status: int, error: dict[str, Any], *, by_key: bool) -> Failed:
    """From the API's error envelope."""
    code, message, details = str(error["code"]), str(error["message"]), error.get("details") or {}
    exit_code = _BY_STATUS.get(status, Exit.REFUSED)
    if code == "route_not_found":
        return wrong_url(url, "has no such route")
    if code == "approval_required":
        exit_code = Exit.AWAITS_APPROVAL
        message = (
            f"This waits for an owner or an admin to run `counterfoil approvals approve {details['approval_id']}`."
            " Then run this command again."
        )
    elif status == 401 and by_key:
        message = f"{url} does not accept this key. Set COUNTERFOIL_API_KEY to one of its keys. It said: {message}"
    elif code in _ADVICE:
        message = f"{message} {_ADVICE[code]}"
    return Failed(code, message, exit_code, status, details)


def wrong_url(url: str, cause: str) -> Failed:
    message = f"{url} {cause}. Set COUNTERFOIL_URL to the address that `counterfoil serve` or the deploy printed."
    return Failed("unreachable", message, Exit.UNAVAILABLE)
