"""A caller's own embedding. It stands for the text's first passage, which is all that the model would have read."""

import base64
import math
from array import array
from typing import Literal

from pydantic import BaseModel, Field

from counterfoil.memories.fields import EmbeddingIn
from counterfoil.ports import Embedder
from counterfoil.redaction import MARKER
from counterfoil.search.entries import Vector
from counterfoil.shapes import Answer

Unused = Literal["other_model", "other_size", "zero_vector", "text_redacted"]


class OwnEmbedding(BaseModel):
    """Kept in the memory's own item, where a rebuild of the index finds it and erasure reaches it."""

    model: str
    packed: str

    def vectors_for(self, embedder: Embedder) -> list[Vector]:
        return [array("f", base64.b64decode(self.packed))] if self.model == embedder.name else []


class EmbeddingUse(Answer):
    used: bool
    reason: Unused | Literal["duplicate"] | None = Field(description="Why the vector was left aside.")
    index_model: str = Field(description="What `embedding_model` has to be.")
    index_dimension: int


def judge_embedding(
    embedder: Embedder, fields: EmbeddingIn, stored_content: str
) -> tuple[OwnEmbedding | None, EmbeddingUse | None]:
    """What to keep with the memory, and what to tell the caller. Both are None if no vector was sent."""
    if fields.embedding is None:
        return None, None
    reason = _why_unused(embedder, fields, len(fields.embedding), stored_content)
    use = EmbeddingUse(used=not reason, reason=reason, index_model=embedder.name, index_dimension=embedder.dimensions)
    if reason:
        return None, use
    length = math.hypot(*fields.embedding)
    unit = array("f", (value / length for value in fields.embedding))
    return OwnEmbedding(model=embedder.name, packed=base64.b64encode(unit.tobytes()).decode()), use


def _why_unused(embedder: Embedder, fields: EmbeddingIn, size: int, stored_content: str) -> Unused | None:
    provider, model = fields.embedding_provider, fields.embedding_model
    spellings = {model, f"{provider}/{model}", f"{provider}/{model}/{size}"}
    if spellings.isdisjoint({embedder.name, embedder.name.partition("@")[0]}):
        return "other_model"
    if size != embedder.dimensions:
        return "other_size"
    if not any(fields.embedding or ()):
        return "zero_vector"
    # The caller embedded what was there before, and a vector can give its text away.
    return "text_redacted" if MARKER in stored_content else None
