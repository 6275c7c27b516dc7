"""Typed records over the table's items."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from counterfoil.ports import Table
from counterfoil.storage.items import Check, Condition, Delete, Expect, Item, Key, Put


class Record(BaseModel):
    """Stored as JSON, without its nulls. A field added later needs a default, so that older data keeps opening."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, defer_build=True)

    @property
    def key(self) -> Key:
        raise NotImplementedError

    @property
    def discard_after(self) -> int | None:
        return None

    def put(self, expect: Condition = Expect.ANYTHING) -> Put:
        return Put(self.key, self.model_dump_json(exclude_none=True), expect, self.discard_after)

    def create(self) -> Put:
        return self.put(Expect.ABSENT)

    def changed(self, **values: object) -> Self:
        return self.model_copy(update=values)

    @classmethod
    def of(cls, item: Item) -> Self:
        return cls.model_validate_json(item.body)


R = TypeVar("R", bound=Record)


@dataclass(frozen=True, slots=True)
class Stored(Generic[R]):
    """A record as it was read. Its writes go ahead only if nobody has changed it since."""

    record: R
    revision: str

    def replace(self, record: R) -> Put:
        return record.put(self.revision)

    def update(self, **values: object) -> Put:
        return self.replace(self.record.changed(**values))

    def delete(self) -> Delete:
        return Delete(self.record.key, self.revision)

    def unchanged(self) -> Check:
        return Check(self.record.key, self.revision)


def stored(kind: type[R], item: Item) -> Stored[R]:
    return Stored(kind.of(item), item.revision)


def load(table: Table, kind: type[R], key: Key) -> Stored[R] | None:
    item = table.get(key)
    return stored(kind, item) if item else None


def load_many(table: Table, kind: type[R], keys: Iterable[Key]) -> dict[Key, Stored[R]]:
    wanted = list(keys)
    return {key: stored(kind, item) for key, item in table.get_many(wanted).items()} if wanted else {}


def walk(
    table: Table,
    partition: str,
    *,
    prefix: str = "",
    after: str | None = None,
    descending: bool = False,
    step: int = 200,
) -> Iterator[Item]:
    """Every item of a range, read `step` at a time as it is consumed."""
    while True:
        items = table.query(partition, prefix=prefix, after=after, descending=descending, limit=step)
        yield from items
        if len(items) < step:
            return
        after = items[-1].key.sort
