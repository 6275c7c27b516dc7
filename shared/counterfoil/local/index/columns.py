"""Arrays that grow."""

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


def highest(scores: NDArray[Any], count: int) -> Integers:
    """Where the `count` highest scores are, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(scores, -count)[-count:]
