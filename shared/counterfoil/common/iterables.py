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


def chunks_by_size(
    items: Iterable[T], size_of: Callable[[T], int], max_size: int, max_items: int | None = None
) -> Iterator[list[T]]:
    """Yield lists whose items' sizes add up to at most `max_size`. An item larger than that is alone in its list."""
    chunk: list[T] = []
    total = 0
    for item in items:
        size = size_of(item)
        if chunk and (len(chunk) == max_items or total + size > max_size):
            yield chunk
            chunk, total = [], 0
        chunk.append(item)
        total += size
    if chunk:
        yield chunk


def group_by(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
