"""The client's exceptions. Each is a `CounterfoilError`, with a `code` for programs and a message for people."""

from typing import Any

import httpx


class CounterfoilError(Exception):
    def __init__(
        self,
        message: str,
        code: str = "",
        status: int | None = None,
        details: dict[str, Any] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.message, self.code, self.status = message, code, status
        self.details = details or {}
        self.retry_after = retry_after
        """Seconds, if the server said when to try again."""


class InvalidRequest(CounterfoilError):
    """400, or another status for input that cannot be used: 413, 415 or 422."""


class Unauthenticated(CounterfoilError):
    """401: the key is missing, wrong or revoked."""


class OverPlan(CounterfoilError):
    """402: the workspace is at a limit of its plan."""


class Forbidden(CounterfoilError):
    """403: the key may not do this."""


class NotFound(CounterfoilError):
    """404: it does not exist, or is out of the key's reach."""


class Conflict(CounterfoilError):
    """409: the request does not fit the current state."""


class ApprovalRequired(Conflict):
    """A person must approve first. Then make the same call again, with this `approval_id`."""

    @property
    def approval_id(self) -> str:
        return str(self.details["approval_id"])


class Paused(CounterfoilError):
    """423: the owner has paused writes."""


class RateLimited(CounterfoilError):
    """429, after any retries."""


class Unavailable(CounterfoilError):
    """5xx, after any retries."""


class Unreachable(CounterfoilError):
    """No response came, after any retries. A write may have been stored all the same."""


class JobFailed(CounterfoilError):
    """The memory is stored, and could not be made searchable. `details` holds its job."""


class WaitTimedOut(CounterfoilError):
    """The work was not done in time. It goes on, and can be waited for again."""


class InvalidSignature(CounterfoilError):
    """A webhook call is not from the server, or is too old."""


_BY_STATUS: dict[int, type[CounterfoilError]] = {
    **dict.fromkeys((400, 413, 415, 422), InvalidRequest),
    401: Unauthenticated,
    402: OverPlan,
    403: Forbidden,
    404: NotFound,
    409: Conflict,
    423: Paused,
    429: RateLimited,
}


def refusal_in(response: httpx.Response) -> CounterfoilError:
    """Convert an error response to the exception that it stands for."""
    status = response.status_code
    try:
        problem = response.json()["error"]
        message, code, details = problem["message"], problem["code"], problem["details"]
    except (ValueError, LookupError, TypeError):
        message, code, details = not_the_api(response), "unexpected_answer", {}
    kind = _BY_STATUS.get(status, Unavailable if status >= 500 else CounterfoilError)
    seconds = response.headers.get("retry-after", "")
    retry_after = float(seconds) if seconds.isdecimal() else None
    return (ApprovalRequired if code == "approval_required" else kind)(message, code, status, details, retry_after)


def not_the_api(response: httpx.Response) -> str:
    """Describe a response that did not come from Counterfoil."""
    return f"{response.url.host} answered {response.status_code}, and not as Counterfoil does. Is the URL right?"
