"""What goes into an index."""

from array import array
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TypeAlias

Vector: TypeAlias = "array[float]"
"""Float32 values of unit length."""


@dataclass(frozen=True, slots=True)
class Passage:
    """`text[start:end]` of its entry, short enough to embed whole."""

    start: int
    end: int
    vector: "Vector | None"
    """None only in an entry that is ranked in our code before the embedder has seen it."""


class EntryVersion(NamedTuple):
    workspace_id: str
    entry_id: str
    version: int


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """One version of one memory. An index keeps its terms and vectors, and never its text."""

    workspace_id: str
    namespace_id: str
    memory_id: str
    entry_id: str
    """The memory's id, or `<id>@<version>` for an earlier version that `as_of` can find."""
    version: int
    position: str
    """A time-ordered UUID: the order of lists, and of the memories in a run."""
    occurred_at: datetime
    tags: frozenset[str]
    text: str
    text_version: int
    """The version that last changed the text. Entries of one memory that share it can share vectors."""
    passages: tuple[Passage, ...]
    run: str | None = None
    """An opaque key for the memory's namespace, scope and run id."""
    previous_ids: tuple[str, ...] = ()
    """The ids of up to two memories before this one in its run, nearest first."""
    speaker: str | None = None


class Listed(NamedTuple):
    entry_id: str
    position: str
