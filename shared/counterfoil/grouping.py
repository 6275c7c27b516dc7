"""Splitting things up, by count or by what they share."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(things: Iterable[T], size: int = 200) -> Iterator[list[T]]:
    """Takes from `things` only as the chunks are asked for."""
    remaining = iter(things)
    while chunk := list(islice(remaining, size)):
        yield chunk


def grouped(things: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups
