"""Which entries a query may see. Every filter comes down to tests on an entry's tags, so that both indexes and the
recheck against the table agree."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class AnyOf:
    """The entry has one of these tags."""

    tags: frozenset[str]

    def holds(self, tags: Set[str]) -> bool:
        return not self.tags.isdisjoint(tags)


@dataclass(frozen=True, slots=True)
class Between:
    """The entry has a tag with `low <= tag < high`, in code point order."""

    low: str
    high: str

    def holds(self, tags: Set[str]) -> bool:
        return any(self.low <= tag < self.high for tag in tags)


@dataclass(frozen=True, slots=True)
class Like:
    """The entry has a tag made of these two or more literal parts, in order, with anything between them."""

    parts: tuple[str, ...]

    def holds(self, tags: Set[str]) -> bool:
        return any(self.matches(tag) for tag in tags)

    def matches(self, tag: str) -> bool:
        first, *middle, last = self.parts
        if not tag.startswith(first):
            return False
        reached = len(first)
        for part in middle:
            found = tag.find(part, reached)
            if found < 0:
                return False
            reached = found + len(part)
        return tag.endswith(last, reached)


@dataclass(frozen=True, slots=True)
class Not:
    clause: AnyOf | Between | Like

    def holds(self, tags: Set[str]) -> bool:
        return not self.clause.holds(tags)


Clause = AnyOf | Between | Like | Not


@dataclass(frozen=True, slots=True)
class Selection:
    """The entries in these namespaces for which every clause holds and `since <= occurred_at <= until`."""

    workspace_id: str
    namespace_ids: frozenset[str]
    clauses: tuple[Clause, ...] = ()
    since: datetime | None = None
    until: datetime | None = None
    without: frozenset[str] = frozenset()
    """Entry ids to leave out: those that the table has shown to be stale."""

    def admits(self, namespace_id: str, occurred_at: datetime, tags: Set[str]) -> bool:
        return (
            namespace_id in self.namespace_ids
            and (self.since is None or self.since <= occurred_at)
            and (self.until is None or occurred_at <= self.until)
            and all(clause.holds(tags) for clause in self.clauses)
        )
