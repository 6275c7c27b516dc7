"""Split iterables into chunks or groups."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K")


def chunks(items: Iterable[T], size: int = 200) -> Iterator[list[T]]:
    """Yield lists of up to `size` items, consuming `items` lazily."""
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def group_by(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
