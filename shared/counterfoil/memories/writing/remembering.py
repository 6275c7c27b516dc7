"""API B's write: the memory can be found as soon as the call returns."""

from typing import Literal

from counterfoil.access.callers import Caller
from counterfoil.memories.fields import MemoryIn
from counterfoil.memories.reading.views import MemoryAccepted
from counterfoil.memories.writing.adding import add_memory
from counterfoil.services import Services


class Remembered(MemoryAccepted):
    id: str
    status: Literal["remembered"] = "remembered"


def remember(services: Services, caller: Caller, fields: MemoryIn) -> Remembered:
    accepted = add_memory(services, caller, fields, searchable=True)
    return Remembered(id=accepted.memory_id, **vars(accepted))
