"""Versions of settings, which let a save fail if somebody else changed them first.

A version is a hash of what can be edited, so nothing is stored for it and unrelated writes leave it alone.
"""

from typing import Annotated, Any

from pydantic import Field

from counterfoil.domain.errors import Conflict
from counterfoil.domain.ids import digest
from counterfoil.domain.schemas import Label, compact_json

ExpectedVersion = Annotated[
    Label | None, Field(description="The `version` that you read. If it has changed since, the answer is a 409.")
]


def version_of(*editable: Any) -> str:
    return digest(compact_json(editable))[:16]


def require_version(expected: str | None, current: str) -> None:
    """Raise `version_conflict` if the caller named a version, and it is not the current one."""
    if expected not in (None, current):
        message = "This was changed after you read it, so nothing was saved. Read it again, then repeat your change."
        raise Conflict("version_conflict", message, current_version=current)
