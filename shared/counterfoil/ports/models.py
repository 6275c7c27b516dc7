"""The Embedder and Reranker ports."""

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeAlias

if TYPE_CHECKING:
    pass

Vector: TypeAlias = "array[float]"
"""Float32 values of unit length."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Names the model and its settings. Vectors of different names are never compared."""

    @property
    def dimensions(self) -> int: ...

    @property
    def passage_limit(self) -> int:
        """The most that one passage may measure."""

    def measure(self, text: str) -> int:
        """The text's size in the unit that this model limits."""

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]: ...

    def embed_query(self, text: str) -> Vector: ...


class Reranker(Protocol):
    def relevance(self, query: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the query, in the passages' order and on any scale."""
