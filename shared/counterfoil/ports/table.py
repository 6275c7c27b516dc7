"""The Table port: its items, the writes that make up a transaction, and DynamoDB's limits."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, Protocol

# DynamoDB's limits. Every adapter enforces them, so that what works on a laptop works on AWS.
MAX_ITEM_BYTES = 400_000
MAX_TRANSACTION_ACTIONS = 100
MAX_TRANSACTION_BYTES = 4_000_000
MAX_PARTITION_KEY_BYTES = 2048
MAX_SORT_KEY_BYTES = 1024


class Key(NamedTuple):
    partition: str
    sort: str


class Item(NamedTuple):
    """A stored item: text written by `Put`, or counts incremented by `Add`."""

    key: Key
    body: str
    revision: str
    counts: Mapping[str, int]
    discard_after: int | None = None


class Expect(Enum):
    ANYTHING = "anything"
    ABSENT = "absent"
    PRESENT = "present"


Condition = Expect | str
"""What must be stored for a write to go ahead. A string is the revision that the item must still have."""


@dataclass(frozen=True, slots=True)
class Put:
    """Writes an item's text, with a new revision."""

    key: Key
    body: str = ""
    expect: Condition = Expect.ANYTHING
    discard_after: int | None = None
    """Epoch seconds after which the table may drop the item, in its own time. Readers check expiry themselves."""
    revision: str = field(default_factory=lambda: os.urandom(8).hex())


@dataclass(frozen=True, slots=True)
class Delete:
    key: Key
    expect: Condition = Expect.ANYTHING


@dataclass(frozen=True, slots=True)
class Check:
    """Makes a transaction depend on an item that it does not change."""

    key: Key
    expect: Condition


@dataclass(frozen=True, slots=True)
class Add:
    """Increments named counts, which start at zero."""

    key: Key
    amounts: Mapping[str, int]
    discard_after: int | None = None


Write = Put | Delete | Check | Add


class ConditionFailed(Exception):
    """A transaction changed nothing, because these items were not as expected."""

    def __init__(self, keys: Sequence[Key]) -> None:
        super().__init__(f"{len(keys)} item(s) were not as expected")
        self.keys = frozenset(keys)


def size_of(write: Write) -> int:
    """Return an upper bound on the bytes that DynamoDB counts for this write."""
    attribute_overhead = 100
    body = write.body if isinstance(write, Put) else ""
    return len(f"{write.key.partition}{write.key.sort}{body}".encode()) + attribute_overhead


def storable(key: Key) -> bool:
    """Return whether an item can have this key. Reading any other key finds nothing."""
    partition, sort = len(key.partition.encode()), len(key.sort.encode())
    return 0 < partition <= MAX_PARTITION_KEY_BYTES and 0 < sort <= MAX_SORT_KEY_BYTES


def check_limits(writes: Sequence[Write]) -> None:
    """Raise ValueError for a transaction that DynamoDB would reject. That is a bug in the caller."""
    if len(writes) > MAX_TRANSACTION_ACTIONS:
        raise ValueError(f"a transaction takes {MAX_TRANSACTION_ACTIONS} actions, not {len(writes)}")
    if len({write.key for write in writes}) < len(writes):
        raise ValueError("a transaction takes one action per item")
    if not all(storable(write.key) for write in writes):
        raise ValueError("a key is empty or too long")
    sizes = [size_of(write) for write in writes]
    if max(sizes, default=0) > MAX_ITEM_BYTES:
        raise ValueError(f"an item takes at most {MAX_ITEM_BYTES} bytes")
    if sum(sizes) > MAX_TRANSACTION_BYTES:
        raise ValueError(f"a transaction takes at most {MAX_TRANSACTION_BYTES} bytes")


class Table(Protocol):
    """Items in sorted partitions. Reads are strongly consistent, and a write is durable when it returns."""

    def get(self, key: Key) -> Item | None: ...

    def get_many(self, keys: Iterable[Key]) -> dict[Key, Item]:
        """Read the items that exist among any number of keys."""

    def query(
        self, partition: str, *, prefix: str = "", after: str | None = None, descending: bool = False, limit: int
    ) -> list[Item]:
        """Read items in key order, past the sort key `after`. Fewer than `limit` means that there are no more."""

    def scan(self, prefixes: Sequence[str]) -> Iterator[Item]:
        """Yield every item whose partition starts with one of a few disjoint prefixes, in any order.

        On AWS it reads the whole table, so it is for the operator's commands and never for a request.
        """

    def transact(self, writes: Sequence[Write]) -> None:
        """Apply all of the writes or none. Raises `ConditionFailed` with the keys whose condition did not hold."""

    def add(self, addition: Add) -> Mapping[str, int]:
        """Increment counts outside any transaction, and return the new counts. A crash may lose the last few."""

    def compact(self) -> None:
        """Overwrite whatever deleted and replaced items have left behind in the table's own files."""
