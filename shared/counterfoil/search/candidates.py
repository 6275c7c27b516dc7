"""What ranking asks of an index, and what it gets back. An index finds and counts; all scoring is in `ranking`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from counterfoil.search.entries import IndexEntry, Vector
from counterfoil.search.scoring.weights import Weights


class Period(NamedTuple):
    """`start <= occurred_at < end`."""

    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True)
class Probe:
    terms: tuple[str, ...]
    """Distinct, already analysed, and possibly none."""
    vector: "Vector | None"
    periods: tuple[Period, ...]
    """The times around those that the question names."""
    depth: int
    """How many entries ranking wants to choose from."""
    weights: Weights
    """How ranking will weigh what it gets. An index may use these to choose better, or ignore them."""
    exact_periods: tuple[Period, ...] = ()
    """The very times named, which lie within `periods`."""


class Facts(NamedTuple):
    """The fields of an `IndexEntry` that ranking reads."""

    entry_id: str
    memory_id: str
    version: int
    position: str
    occurred_at: datetime
    run: str | None
    previous_ids: tuple[str, ...]
    speaker: str | None

    @classmethod
    def of(cls, entry: IndexEntry) -> "Facts":
        return cls._make(getattr(entry, field) for field in cls._fields)


class Candidate(NamedTuple):
    """One passage of an entry, measured against both the probe's terms and its vector, whichever found it."""

    entry: Facts
    start: int
    end: int
    length: int
    """`len(terms(text[start:end]))`."""
    counts: Mapping[str, int]
    """How often each of the probe's terms occurs in the passage. Those that do not occur are left out."""
    similarity: float | None
    """The cosine with the probe's vector, from -1 to 1. None if either side has no vector."""


class Statistics(NamedTuple):
    """Counted over the passages that the selection admits and no others, so nobody else's words move a score."""

    passages: int
    total_length: int
    passages_with: Mapping[str, int]
    """For each of the probe's terms, how many passages hold it. A missing term means none."""


class Pool(NamedTuple):
    candidates: Sequence[Candidate]
    """In any order, each passage once."""
    statistics: Statistics
