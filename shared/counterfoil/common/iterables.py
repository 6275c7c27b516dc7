"""Split iterables into chunks or groups."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K")


def chunks(things: Iterable[T], size: int = 200) -> Iterator[list[T]]:
    """Takes from `things` only as the chunks are asked for."""
    remaining = iter(things)
    while chunk := list(islice(remaining, size)):
        yield chunk


def group_by(things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups
