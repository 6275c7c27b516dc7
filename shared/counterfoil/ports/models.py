"""The Embedder and Reranker ports."""

from array import array
from collections.abc import Sequence
from typing import Protocol, TypeAlias

Vector: TypeAlias = "array[float]"
"""Float32 values of unit length."""


class Embedder(Protocol):
    """Turns text into vectors."""

    name: str
    """The name of the model and its settings. Vectors of different names are never compared."""
    dimensions: int
    passage_limit: int
    """The most that one passage may measure."""

    def measure(self, text: str) -> int:
        """Return the text's size in the unit that this model limits."""

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]: ...

    def embed_query(self, text: str) -> Vector: ...


class Reranker(Protocol):
    """Reads a query together with each passage, and scores the pair."""

    def relevance(self, query: str, passages: Sequence[str]) -> list[float]:
        """Score how well each passage answers the query, in the passages' order and on any scale."""
