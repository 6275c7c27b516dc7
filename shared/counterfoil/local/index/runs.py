"""Which rows stand next to which in a run."""

from collections.abc import Sequence

import numpy as np

from counterfoil.local.index.columns import Column, Integers
from counterfoil.search.candidates import Facts


class Runs:
    """Links join memories, so they outlast an edit and may come in any order. Where a run forks, the last one wins."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._memory_of_row = Column(np.int32)
        self._row_of_memory = Column(np.int32)
        self._links = Column(np.int32, 4)

    def extend(self, rows: Sequence[Facts], first_row: int) -> None:
        memories = [self._number(facts.memory_id) if facts.run or facts.previous_ids else 0 for facts in rows]
        links: tuple[dict[int, int], ...] = ({}, {}, {}, {})
        heads: dict[int, int] = {}
        for at, (memory, facts) in enumerate(zip(memories, rows, strict=True)):
            if memory and facts.entry_id == facts.memory_id and (at == 0 or rows[at - 1] is not facts):
                heads[memory] = first_row + at
                for distance, previous_id in enumerate(facts.previous_ids):
                    previous = links[distance][memory] = self._number(previous_id)
                    links[2 + distance][previous] = memory
        unseen = len(self._numbers) + 1 - len(self._links.values)
        self._links.extend(np.zeros((unseen, 4)))
        self._row_of_memory.extend(np.zeros(unseen))
        self._memory_of_row.extend(memories)
        self._row_of_memory.values[list(heads)] = list(heads.values())
        for side, linked in enumerate(links):
            self._links.values[list(linked), side] = list(linked.values())

    def around(self, rows: Integers) -> Integers:
        """For each row, the first rows of the memories one before, two before, one after and two after it, or 0."""
        return self._row_of_memory.values.take(self._links.values.take(self._memory_of_row.values.take(rows), 0))

    def _number(self, memory_id: str) -> int:
        return self._numbers.setdefault(memory_id, len(self._numbers) + 1)
