"""Which rows have which tags."""

from array import array
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, pairwise

import numpy as np

from counterfoil.adapters.local.index.columns import Mask
from counterfoil.domain.filters import AnyOf, Between, Clause, Like, Not

_COMMON = 1000
"""A tag on this many rows keeps its mask, so that a clause that nearly everything passes costs microseconds."""
_AFTER_EVERY_CHARACTER = chr(0x10FFFF)


class Tags:
    def __init__(self) -> None:
        self._rows: dict[str, array[int]] = {}
        self._in_order: list[str] = []
        self._not_yet_in_order: list[str] = []
        self._masks: dict[str, tuple[Mask, int]] = {}

    def extend(self, tags_by_row: Sequence[Sequence[str]], first_row: int) -> None:
        """Sorts the rows by tag, since a Python step for each row's every tag would be most of a start."""
        numbering: defaultdict[str, int] = defaultdict(count().__next__)
        numbers = np.fromiter(map(numbering.__getitem__, chain.from_iterable(tags_by_row)), np.int32)
        rows = np.arange(first_row, first_row + len(tags_by_row), dtype=np.int32).repeat(list(map(len, tags_by_row)))
        by_tag = array("i", rows[numbers.argsort(kind="stable")].tobytes())
        for tag, (start, end) in zip(numbering, pairwise([0, *np.bincount(numbers).cumsum().tolist()]), strict=True):
            if tag in self._rows:
                self._rows[tag] += by_tag[start:end]
            else:
                self._rows[tag] = by_tag[start:end]
                self._not_yet_in_order.append(tag)

    def passing(self, clause: Clause, size: int) -> Mask:
        if isinstance(clause, Not):
            return ~self.passing(clause.clause, size)
        mask = np.zeros(size, np.bool_)
        scattered = array("i")
        for tag in self._matching(clause):
            if len(self._rows[tag]) >= _COMMON:
                mask |= self._mask(tag, size)
            else:
                scattered += self._rows[tag]
        if scattered:
            mask[np.array(scattered)] = True
        return mask

    def _matching(self, clause: AnyOf | Between | Like) -> list[str]:
        if isinstance(clause, AnyOf):
            return [tag for tag in clause.tags if tag in self._rows]
        if isinstance(clause, Between):
            return self._between(clause.low, clause.high)
        start = clause.parts[0]
        return [tag for tag in self._between(start, start + _AFTER_EVERY_CHARACTER) if clause.matches(tag)]

    def _between(self, low: str, high: str) -> list[str]:
        if len(self._not_yet_in_order) > 100:
            self._in_order = sorted(self._in_order + self._not_yet_in_order)
        else:
            for tag in self._not_yet_in_order:
                insort(self._in_order, tag)
        self._not_yet_in_order.clear()
        return self._in_order[bisect_left(self._in_order, low) : bisect_left(self._in_order, high)]

    def _mask(self, tag: str, size: int) -> Mask:
        mask, marked = self._masks.get(tag) or (np.zeros(0, np.bool_), 0)
        if len(mask) < size:
            rows = self._rows[tag]
            mask = np.concatenate([mask, np.zeros(size - len(mask), np.bool_)])
            mask[np.array(rows[marked:])] = True
            self._masks[tag] = (mask, len(rows))
        return mask
