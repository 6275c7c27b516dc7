"""Posting lists, read from FTS5 when a term is first asked for, and then held as arrays and kept up to date."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence

import numpy as np

from counterfoil.adapters.local.index.columns import Integers

_MAX_TERMS = 20_000


class Postings:
    def __init__(self) -> None:
        self._held: OrderedDict[str, tuple[Integers, Integers]] = OrderedDict()
        self._added: dict[str, list[tuple[int, int]]] = {}

    def of(self, term: str, read_rows: Callable[[str], Integers]) -> tuple[Integers, Integers]:
        """The rows that hold the term, and how often each does. Some may have been removed since."""
        if term not in self._held:
            self._held[term] = _packed(*np.unique(read_rows(term), return_counts=True))
            if len(self._held) > _MAX_TERMS:
                self._added.pop(self._held.popitem(last=False)[0], None)
        elif added := self._added.pop(term, None):
            self._held[term] = _packed(*np.concatenate([self._held[term], np.array(added).T], axis=1))
        self._held.move_to_end(term)
        return self._held[term]

    def add(self, row: int, terms: Sequence[str]) -> None:
        if self._held:
            for term, count in Counter(term for term in terms if term in self._held).items():
                self._added.setdefault(term, []).append((row, count))


def _packed(rows: Integers, counts: Integers) -> tuple[Integers, Integers]:
    """BM25 has long stopped rising by a count of 255."""
    return rows.copy(), np.minimum(counts, 255).astype(np.uint8)
