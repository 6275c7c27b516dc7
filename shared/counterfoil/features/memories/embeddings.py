"""Embeddings made at write time: the caller's own, and those computed inline."""

import base64
import math
from array import array
from contextlib import suppress
from typing import Literal

from pydantic import Field

from counterfoil.common.parallel import submit
from counterfoil.domain.drafts import EmbeddingIn
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.memories import OwnEmbedding
from counterfoil.domain.schemas import ResponseBody
from counterfoil.domain.text.passages import split_passages
from counterfoil.features.context import Services
from counterfoil.ports.models import Embedder
from counterfoil.redaction import MARKER
from counterfoil.storage.ingest import PassageVectors

Unused = Literal["other_model", "other_size", "zero_vector", "text_redacted"]
_MAX_INLINE_CHARACTERS = 8000
_MAX_INLINE_PASSAGES = 16
_INLINE_SECONDS = 3


class EmbeddingUse(ResponseBody):
    used: bool
    reason: Unused | Literal["duplicate"] | None = Field(description="Why the vector was left aside.")
    index_model: str = Field(description="What `embedding_model` has to be.")
    index_dimension: int


def check_own_embedding(
    services: Services, fields: EmbeddingIn, stored_content: str
) -> tuple[OwnEmbedding | None, EmbeddingUse | None]:
    """Validate the caller's vector. Return what to store and what to report, both None if none was sent."""
    if fields.embedding is None:
        return None, None
    embedder = services.embedder
    reason = _why_unused(embedder, fields, len(fields.embedding), stored_content)
    use = EmbeddingUse(used=not reason, reason=reason, index_model=embedder.name, index_dimension=embedder.dimensions)
    if reason:
        return None, use
    length = math.hypot(*fields.embedding)
    unit = array("f", (value / length for value in fields.embedding))
    return OwnEmbedding(model=embedder.name, packed=base64.b64encode(unit.tobytes()).decode()), use


def embed_inline(services: Services, text: str) -> PassageVectors | None:
    """Embed a text during the request.

    Return None for a long text, or a slow or failing embedder. The memory then matches by keyword until it is indexed.
    """
    embedder = services.embedder
    spans = split_passages(text, embedder) if len(text) <= _MAX_INLINE_CHARACTERS else []
    if 0 < len(spans) <= _MAX_INLINE_PASSAGES:
        with suppress(Unavailable, TimeoutError):
            embedding = submit(lambda: embedder.embed_passages([text[start:end] for start, end in spans]))
            return PassageVectors.of(embedder.name, embedding.result(_INLINE_SECONDS))
    return None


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
