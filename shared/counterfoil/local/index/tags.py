"""Which rows have which tags."""

from array import array
from bisect import bisect_left, insort
from collections.abc import Iterable

import numpy as np

from counterfoil.local.index.columns import Mask
from counterfoil.search.selection import AnyOf, Between, Clause, Like, Not

_COMMON = 1000
"""A tag on this many rows keeps its mask, so that a clause that nearly everything passes costs microseconds."""
_AFTER_EVERY_CHARACTER = chr(0x10FFFF)


class Tags:
    def __init__(self) -> None:
        self._rows: dict[str, array[int]] = {}
        self._in_order: list[str] = []
        self._not_yet_in_order: list[str] = []
        self._masks: dict[str, tuple[Mask, int]] = {}

    def add(self, tags: Iterable[str], row: int) -> None:
        for tag in tags:
            rows = self._rows.get(tag)
            if rows is None:
                rows = self._rows[tag] = array("i")
                self._not_yet_in_order.append(tag)
            rows.append(row)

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
