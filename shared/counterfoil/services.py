"""Everything that a use case may reach. Each home wires one of these, and builds a part when it is first used."""

from collections.abc import Callable
from datetime import datetime
from typing import Protocol, TypeVar

from counterfoil.ports import Blobs, Embedder, Index, Reranker, Signer, Table
from counterfoil.settings import Settings

T = TypeVar("T")


class Services(Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def table(self) -> Table: ...

    @property
    def blobs(self) -> Blobs: ...

    @property
    def index(self) -> Index: ...

    @property
    def embedder(self) -> Embedder: ...

    @property
    def reranker(self) -> Reranker | None: ...

    @property
    def signer(self) -> Signer: ...

    def now(self) -> datetime: ...

    def together(self, *calls: Callable[[], T]) -> list[T]:
        """The results of independent calls: side by side where they cross a network, in turn where they do not."""
