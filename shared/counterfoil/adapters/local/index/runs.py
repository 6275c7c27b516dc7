"""Which rows stand next to which in a run."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from counterfoil.adapters.local.index.columns import Column, Integers
from counterfoil.ports.index import EntryFields


class Runs:
    """Links join memories, so they outlast an edit and may come in any order. Where a run forks, the last one wins."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
        self._memory_of_row = Column(np.int32)
        self._row_of_memory = Column(np.int32)
        self._links = Column(np.int32, 4)

    def extend(self, rows: Sequence[EntryFields], first_row: int) -> None:
        number = self._numbers
        memories = np.array([number[facts.memory_id] if facts.run or facts.previous_ids else 0 for facts in rows])
        heads = [
            at
            for at in memories.nonzero()[0].tolist()
            if rows[at].entry_id == rows[at].memory_id and (at == 0 or rows[at - 1] is not rows[at])
        ]
        linked = [[at for at in heads if len(rows[at].previous_ids) > distance] for distance in (0, 1)]
        earlier = [[number[rows[at].previous_ids[distance]] for at in linked[distance]] for distance in (0, 1)]
        unseen = len(number) + 1 - len(self._links.values)
        self._links.extend(np.zeros((unseen, 4)))
        self._row_of_memory.extend(np.zeros(unseen))
        self._memory_of_row.extend(memories)
        self._row_of_memory.values[memories[heads]] = np.add(heads, first_row)
        for distance in (0, 1):
            later = memories[linked[distance]]
            self._links.values[later, distance] = earlier[distance]
            self._links.values[earlier[distance], 2 + distance] = later

    def around(self, rows: Integers) -> Integers:
        """For each row, the first rows of the memories one before, two before, one after and two after it, or 0."""
        return self._row_of_memory.values.take(self._links.values.take(self._memory_of_row.values.take(rows), 0))
