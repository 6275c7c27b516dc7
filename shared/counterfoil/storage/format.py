"""The version of the stored data's layout, which docs/internals/storage.md describes."""

from contextlib import suppress

from counterfoil.domain.errors import Conflict
from counterfoil.ports.table import ConditionFailed, Expect, Key, Put, Table

FORMAT = 1

FORMAT_KEY = Key("deployment", "format")


def check_format(table: Table) -> None:
    """Stamp a new table with the format, and reject one that a later release has written."""
    stamp = table.get(FORMAT_KEY)
    if stamp is None:
        with suppress(ConditionFailed):
            table.transact([Put(FORMAT_KEY, str(FORMAT), Expect.ABSENT)])
    else:
        require_known_format(int(stamp.body), "This data")


def require_known_format(number: int, what: str) -> None:
    """Raise `Conflict` for a format that is newer than this release reads."""
    if number > FORMAT:
        message = (
            f"{what} is in format {number}, and this Counterfoil reads up to format {FORMAT}. Upgrade Counterfoil."
        )
        raise Conflict("newer_format", message)
