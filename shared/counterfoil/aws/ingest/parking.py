"""Keeps a memory's vectors in its blob folder between states, where an erasure reaches them too."""

from collections.abc import Iterable, Sequence
from functools import partial

from pydantic import BaseModel

from counterfoil.ingest.outcomes import Subject
from counterfoil.ingest.pipeline import Piece
from counterfoil.memories.texts import blob_folder
from counterfoil.search.recent import Embedded
from counterfoil.services import Services


class Parked(BaseModel):
    text_version: int
    embedded: Embedded
    """For the first so many passages."""


def parked_name(workspace_id: str, memory_id: str) -> str:
    return f"{blob_folder(workspace_id, memory_id)}/vectors"


def park(services: Services, pieces: Iterable[Piece]) -> None:
    def put(piece: Piece) -> None:
        memory = piece.memory
        parked = Parked(text_version=memory.text_version, embedded=Embedded.of(services.embedder.name, piece.vectors))
        services.blobs.put(parked_name(memory.workspace_id, memory.id), parked.model_dump_json().encode())

    services.together(*(partial(put, piece) for piece in pieces))


def fetch(services: Services, pieces: Sequence[Piece]) -> None:
    def get(piece: Piece) -> None:
        if raw := services.blobs.get(parked_name(piece.memory.workspace_id, piece.memory.id)):
            parked = Parked.model_validate_json(raw)
            if parked.text_version == piece.memory.text_version:
                piece.vectors = parked.embedded.vectors_for(services.embedder)

    services.together(*(partial(get, piece) for piece in pieces))


def clear(services: Services, subjects: Iterable[Subject]) -> None:
    names = {parked_name(each.task.workspace_id, each.task.subject["memory_id"]) for each in subjects}
    services.together(*(partial(services.blobs.delete, name) for name in names))
