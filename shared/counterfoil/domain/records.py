"""The base class of everything that is stored."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Stored as JSON, without its nulls. A field added later needs a default, so that older data keeps opening."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, defer_build=True)

    @property
    def discard_after(self) -> int | None:
        """When the table may drop the record, in epoch seconds."""
        return None

    def changed(self, **values: object) -> Self:
        return self.model_copy(update=values)
