"""Find what a search or an export returned. Its receipt names memories, and their scopes are looked up."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from counterfoil.domain.receipts import Receipt
from counterfoil.storage.store import Store

READ_ACTIONS = ("memory.recall", "memory.export")


class _Version(NamedTuple):
    number: int
    made_at: datetime
    scope: str | None


def returned_by(receipt: Receipt) -> dict[str, int | None]:
    """Return the ids of the memories that a read returned, each with its version if the receipt names one."""
    if receipt.action == "memory.export":
        return dict.fromkeys(receipt.body["memory_ids"])
    return {hit["memory_id"]: hit["version"] for hit in receipt.body.get("hits", ())}


class ScopeLookup:
    """Tells which reads returned a memory of one scope. It reads each memory once."""

    def __init__(self, store: Store, workspace_id: str, scope: str) -> None:
        self._store, self._workspace_id, self._scope = store, workspace_id, scope
        self._versions: dict[str, list[_Version]] = {}

    def load(self, receipts: Iterable[Receipt]) -> None:
        """Read the memories that these receipts name, in one batch."""
        new_ids = {memory_id for receipt in receipts for memory_id in returned_by(receipt)} - self._versions.keys()
        self._versions.update({memory_id: [] for memory_id in new_ids})
        for memory_id, row in self._store.memories.get_many(self._workspace_id, new_ids).items():
            memory = row.record
            history = self._store.memories.history(memory, after=None, step=200) if memory.version > 1 else [memory]
            self._versions[memory_id] = [_Version(each.version, each.updated_at, each.scope) for each in history]

    def was_returned_by(self, receipt: Receipt, *, alone: bool = False) -> bool:
        """Check whether a loaded read returned a memory of the scope and, with `alone`, none of any other."""
        in_scope = list(self._in_scope(receipt))
        return any(in_scope) and (not alone or all(in_scope))

    def _in_scope(self, receipt: Receipt) -> Iterator[bool]:
        """Tell of each memory that is still stored whether it is in the scope now, or was when it was read."""
        read_at = datetime.fromisoformat(receipt.body["at"])
        for memory_id, number in returned_by(receipt).items():
            if versions := self._versions[memory_id]:
                then = [each for each in versions if (each.number == number if number else each.made_at <= read_at)]
                yield any(each.scope == self._scope for each in (*then[-1:], versions[-1]))
