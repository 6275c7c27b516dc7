"""Keeps a memory's vectors in its blob folder between states, where an erasure reaches them too."""

from collections.abc import Iterable, Sequence
from functools import partial

from pydantic import BaseModel

from counterfoil.features.context import Services
from counterfoil.features.ingest.pipeline import IngestItem, TaskState
from counterfoil.storage.ingest import PassageVectors
from counterfoil.storage.memories import blob_folder


class Parked(BaseModel):
    text_version: int
    embedded: PassageVectors
    """For the first so many passages."""


def parked_name(workspace_id: str, memory_id: str) -> str:
    return f"{blob_folder(workspace_id, memory_id)}/vectors"


def park(services: Services, pieces: Iterable[IngestItem]) -> None:
    def put(piece: IngestItem) -> None:
        memory = piece.memory
        parked = Parked(
            text_version=memory.text_version, embedded=PassageVectors.of(services.embedder.name, piece.vectors)
        )
        services.blobs.put(parked_name(memory.workspace_id, memory.id), parked.model_dump_json().encode())

    services.gather(*(partial(put, piece) for piece in pieces))


def fetch(services: Services, pieces: Sequence[IngestItem]) -> None:
    def get(piece: IngestItem) -> None:
        if raw := services.blobs.get(parked_name(piece.memory.workspace_id, piece.memory.id)):
            parked = Parked.model_validate_json(raw)
            if parked.text_version == piece.memory.text_version:
                piece.vectors = parked.embedded.vectors_for(services.embedder)

    services.gather(*(partial(get, piece) for piece in pieces))


def clear(services: Services, subjects: Iterable[TaskState]) -> None:
    names = {parked_name(each.task.workspace_id, each.task.subject["memory_id"]) for each in subjects}
    services.gather(*(partial(services.blobs.delete, name) for name in names))
