"""The request and response shapes of the Bedrock embedding models that are supported."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from counterfoil.domain.errors import Invalid

DEFAULT_MODEL = "amazon.titan-embed-text-v2:0"


class Dialect(Protocol):
    @property
    def sizes(self) -> tuple[int, ...]: ...

    @property
    def texts_per_call(self) -> int: ...

    def request(self, texts: Sequence[str], dimensions: int, *, query: bool) -> dict[str, Any]: ...

    def vectors(self, response: dict[str, Any]) -> list[list[float]]: ...


class Titan:
    sizes = (256, 512, 1024)
    texts_per_call = 1

    def request(self, texts: Sequence[str], dimensions: int, *, query: bool) -> dict[str, Any]:
        return {"inputText": texts[0], "dimensions": dimensions, "normalize": True}

    def vectors(self, response: dict[str, Any]) -> list[list[float]]:
        return [response["embedding"]]


@dataclass(frozen=True)
class Cohere:
    sizes: tuple[int, ...]
    truncate: str
    texts_per_call: int = 96

    def request(self, texts: Sequence[str], dimensions: int, *, query: bool) -> dict[str, Any]:
        return {
            "texts": texts,
            "input_type": "search_query" if query else "search_document",
            "truncate": self.truncate,
            "embedding_types": ["float"],
            **({"output_dimension": dimensions} if len(self.sizes) > 1 else {}),
        }

    def vectors(self, response: dict[str, Any]) -> list[list[float]]:
        vectors: list[list[float]] = response["embeddings"]["float"]
        return vectors


_DIALECTS: dict[str, Dialect] = {
    DEFAULT_MODEL: Titan(),
    "cohere.embed-english-v3": Cohere((1024,), truncate="END"),
    "cohere.embed-multilingual-v3": Cohere((1024,), truncate="END"),
    "cohere.embed-v4:0": Cohere((256, 512, 1024, 1536), truncate="RIGHT"),
}


def base_model(model_id: str) -> str:
    """An inference profile such as `us.cohere.embed-v4:0` gives the same vectors as the model that it names."""
    return re.sub(r"^[a-z-]+\.(?=amazon\.|cohere\.)", "", model_id)


def dialect_of(model_id: str, dimensions: int) -> Dialect:
    dialect = _DIALECTS.get(base_model(model_id))
    if dialect is None:
        raise Invalid("unknown_model", f"{model_id} is not a supported model. Use one of: {', '.join(_DIALECTS)}.")
    if dimensions not in dialect.sizes:
        sizes = ", ".join(map(str, dialect.sizes))
        raise Invalid("unknown_model", f"{model_id} has no vectors of {dimensions} dimensions. It has: {sizes}.")
    return dialect
