"""Arrays that grow."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Integers: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]


class Column:
    """`values` has a row for each passage. Row 0 is a blank that stands for "none", and no selection admits it."""

    def __init__(self, dtype: DTypeLike, *width: int) -> None:
        self._room = np.zeros((1, *width), dtype)
        self.values: NDArray[Any] = self._room

    def extend(self, rows: ArrayLike) -> None:
        added = np.asarray(rows, self._room.dtype)
        used = len(self.values)
        needed = used + len(added)
        if needed > len(self._room):
            self._room = np.empty((2 * needed, *self._room.shape[1:]), self._room.dtype)
            self._room[:used] = self.values
        self._room[used:needed] = added
        self.values = self._room[:needed]


class Labels:
    """A column of names, held as numbers. No name is 0."""

    def __init__(self) -> None:
        self.numbers = Column(np.int32)
        self.names = [""]
        self._number_of = {"": 0}

    def extend(self, names: Iterable[str | None]) -> None:
        self.numbers.extend([self._number(name or "") for name in names])

    def _number(self, name: str) -> int:
        if name not in self._number_of:
            self._number_of[name] = len(self.names)
            self.names.append(name)
        return self._number_of[name]


def highest(scores: NDArray[Any], count: int) -> Integers:
    """Where the `count` highest scores are, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(scores, -count)[-count:]
