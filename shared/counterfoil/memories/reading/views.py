"""A memory as the API shows it."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from typing import Any, Self

from pydantic import Field

from counterfoil.access.callers import Provenance
from counterfoil.ingest.jobs import Stage
from counterfoil.memories.embeddings import EmbeddingUse
from counterfoil.memories.records import Lifecycle, MemoryRecord, Status
from counterfoil.memories.texts import EXCERPT_CHARACTERS, excerpt_of
from counterfoil.redaction import Kind
from counterfoil.shapes import Answer

_SUMMARY_KEYS = 20


class MemoryAccepted(Answer):
    job_id: str
    memory_id: str
    duplicate: bool = Field(description="The same memory was there already. The ids are the original's.")
    stage: Stage
    receipt_id: str
    redacted: list[Kind] = Field(default=[], description="The kinds of sensitive data that were taken out.")
    embedding: EmbeddingUse | None = Field(
        default=None, exclude_if=lambda use: use is None, description="What became of the vector, if one was sent."
    )

    def naming(self, redacted: Iterable[Kind]) -> Self:
        return self.model_copy(update={"redacted": list(redacted)})

    @classmethod
    def of(cls, memory: MemoryRecord, stage: Stage, *, duplicate: bool) -> "MemoryAccepted":
        return cls(
            job_id=memory.job_id, memory_id=memory.id, duplicate=duplicate, stage=stage, receipt_id=memory.receipt_id
        )


class MemoryFacts(Answer):
    """What every view of a memory has."""

    id: str
    namespace_id: str
    content_hash: str = Field(description="The SHA-256 of the stored content.")
    metadata: dict[str, Any]
    source: str | None
    provenance: Provenance
    playground: bool
    status: Status
    lifecycle: Lifecycle
    version: int
    scope: str | None
    path: str | None
    bucket: str
    memory_type: str
    receipt_id: str = Field(description="The receipt of the write that made this version.")
    receipt_hash: str
    occurred_at: datetime
    created_at: datetime
    updated_at: datetime


class Memory(MemoryFacts):
    content: str
    logic_path: str | None
    team_id: str | None
    semantic_key: str | None
    importance: float
    confidence: float
    speaker: str | None
    claimed_provenance: dict[str, Any] | None
    superseded_by: str | None
    expires_at: datetime | None

    @classmethod
    def of(cls, memory: MemoryRecord, content: str) -> "Memory":
        return cls.model_validate(vars(memory) | {"content": content})


class MemorySummary(MemoryFacts):
    excerpt: str = Field(description=f"Up to {EXCERPT_CHARACTERS} characters, ending in an ellipsis when cut.")
    metadata: dict[str, Any] = Field(description=f"The first {_SUMMARY_KEYS} keys.")
    metadata_key_count: int
    metadata_truncated: bool

    @classmethod
    def of(cls, memory: MemoryRecord) -> "MemorySummary":
        return cls.model_validate(
            {
                **vars(memory),
                "excerpt": excerpt_of(memory),
                "metadata": dict(islice(memory.metadata.items(), _SUMMARY_KEYS)),
                "metadata_key_count": len(memory.metadata),
                "metadata_truncated": len(memory.metadata) > _SUMMARY_KEYS,
            }
        )
