"""A memory as API B shows it: whole, and with its lifecycle under the name `status`."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from pydantic import Field

from counterfoil.memories.reading.views import Memory
from counterfoil.memories.records import Lifecycle, MemoryRecord
from counterfoil.memories.texts import texts_of
from counterfoil.services import Services
from counterfoil.shapes import MAX_PAGE_BYTES, compact_json

_BYTES_OF_OTHER_FIELDS = 2048


class Row(Memory):
    memory_id: str = Field(description="The same as `id`.")
    status: Lifecycle = Field(description="The same as `lifecycle`.")  # type: ignore[assignment]

    @classmethod
    def of(cls, memory: MemoryRecord, content: str, **more: Any) -> Self:
        names = {"content": content, "memory_id": memory.id, "status": memory.lifecycle}
        return cls.model_validate(vars(memory) | names | more)


def with_texts(
    services: Services, memories: Iterable[MemoryRecord], copies: int = 1
) -> Iterator[tuple[MemoryRecord, str]]:
    """The first memories and their texts, for as long as an answer that holds `copies` of each stays a page."""
    fitting: list[MemoryRecord] = []
    size = 0
    for memory in memories:
        described = len(compact_json([memory.metadata, memory.claimed_provenance]).encode()) + _BYTES_OF_OTHER_FIELDS
        size += memory.content_bytes + copies * described
        if fitting and size > MAX_PAGE_BYTES:
            break
        fitting.append(memory)
    return zip(fitting, texts_of(services, fitting), strict=True)
