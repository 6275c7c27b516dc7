"""Takes emails, phone, card and IBAN numbers, and secrets out of text and metadata.

`text` and `metadata` do the redacting, with the finders in `contacts`, `accounts` and `credentials`. `labels` and
`tables` say what a value is called, and `lookalikes` what only resembles a match. All are slow to import, so this
module holds only the kinds and the result type.
"""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar, get_args

Kind = Literal["email", "phone", "card", "iban", "secret"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MARKER = "[redacted]"

Span = tuple[int, int]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Redacted(Generic[T]):
    """A value with each match replaced, and the kinds that were found in it, sorted."""

    value: T
    kinds: tuple[Kind, ...]
