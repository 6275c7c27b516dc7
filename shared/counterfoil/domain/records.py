"""The base class of everything that is stored."""

from typing import Self

from pydantic import BaseModel, ConfigDict

from counterfoil.ports.table import Condition, Expect, Item, Key, Put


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
