"""The errors that use cases raise. `entrypoints/http/errors.py` maps each to its HTTP status.

The docstrings of these classes describe the error responses in openapi.yaml.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class CounterfoilError(Exception):
    """A failure with a stable code for programs and a message that names the cause for people."""

    def __init__(self, code: str, message: str, *, retry_after: int | None = None, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after
        self.details = details


class Invalid(CounterfoilError):
    """The request is malformed."""


class Unauthenticated(CounterfoilError):
    """There is no valid credential."""


class OverPlan(CounterfoilError):
    """The workspace is at a limit of its plan."""


class Forbidden(CounterfoilError):
    """The caller is known, and not allowed."""


class NotFound(CounterfoilError):
    """The thing does not exist, or the caller may not know that it does."""


class Conflict(CounterfoilError):
    """The request does not fit the current state."""


class TooLarge(CounterfoilError):
    """The input is past a stated size limit."""


class Unsupported(CounterfoilError):
    """The file or URL is of a kind that is not read."""


class Unreadable(CounterfoilError):
    """The input is of a known kind, and holds no text to be had."""


class Paused(CounterfoilError):
    """The owner has paused writes."""


class RateLimited(CounterfoilError):
    """The caller is past a rate limit."""


class FetchFailed(CounterfoilError):
    """Somebody else's server could not be read."""


class Unavailable(CounterfoilError):
    """A part of the service is down, and the same call may work later. Adapters raise this for any outage."""

    def __init__(self, code: str, message: str, *, retry_after: int = 1, **details: Any) -> None:
        super().__init__(code, message, retry_after=retry_after, **details)


class IndexWaking(Unavailable):
    """The search index did not answer in time, as when a collection wakes from scale-to-zero."""

    def __init__(self, code: str = "index_waking", doing: str = "waking up", retry_after: int = 10) -> None:
        super().__init__(code, f"The search index is {doing}. Try again shortly.", retry_after=retry_after)


class IndexRebuilding(IndexWaking):
    """The search index is new, and does not hold every memory yet."""

    def __init__(self) -> None:
        super().__init__("index_rebuilding", "being rebuilt", retry_after=60)


@contextmanager
def translate_outage(code: str, consequence: str) -> Iterator[None]:
    """Re-raise an outage with the code that the API documents for this step."""
    try:
        yield
    except Unavailable as outage:
        raise Unavailable(code, f"{consequence} {outage.message} Try again.") from outage
