"""The Embedder and Reranker ports on Amazon Bedrock, and the wire formats of the supported embedding models."""

import json
import math
import re
import threading
from array import array
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from boto3 import Session
from botocore.config import Config
from botocore.exceptions import ClientError

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.common.iterables import chunks
from counterfoil.domain.errors import Invalid, Unavailable
from counterfoil.ports.models import Vector

if TYPE_CHECKING:
    from mypy_boto3_bedrock_runtime import BedrockRuntimeClient

DEFAULT_MODEL = "amazon.titan-embed-text-v2:0"
_PASSAGE_BYTES = 1500
"""Bedrock's tokenizers are not public. Ordinary text of this size, in any script, is near or under 512 tokens."""
_QUERY_CHARACTERS = 2000
_PASSAGE_TIMEOUT = 20.0
_JSON = "application/json"
_THROTTLE_CODES = ("ThrottlingException", "ServiceQuotaExceededException")
_ADVICE = {
    "AccessDeniedException": "Allow bedrock:InvokeModel on it, and check that the account has access to the model.",
    "ResourceNotFoundException": "Choose a model that this region offers.",
    "ValidationException": "Check that this region offers it under that id. It may need an inference profile's id.",
}


class Titan:
    """The request and response format of Amazon's embedding model."""

    sizes = (256, 512, 1024)
    texts_per_call = 1

    def request(self, texts: Sequence[str], dimensions: int, *, query: bool) -> dict[str, Any]:
        return {"inputText": texts[0], "dimensions": dimensions, "normalize": True}

    def vectors(self, response: dict[str, Any]) -> list[list[float]]:
        return [response["embedding"]]


@dataclass(frozen=True)
class Cohere:
    """The request and response format of Cohere's embedding models."""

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
        return list(response["embeddings"]["float"])


_MODEL_FORMATS: dict[str, Titan | Cohere] = {
    DEFAULT_MODEL: Titan(),
    "cohere.embed-english-v3": Cohere((1024,), truncate="END"),
    "cohere.embed-multilingual-v3": Cohere((1024,), truncate="END"),
    "cohere.embed-v4:0": Cohere((256, 512, 1024, 1536), truncate="RIGHT"),
}


def base_model(model_id: str) -> str:
    """Return the model behind an inference profile such as `us.cohere.embed-v4:0`. Both give the same vectors."""
    return re.sub(r"^[a-z-]+\.(?=amazon\.|cohere\.)", "", model_id)


def model_format(model_id: str, dimensions: int) -> Titan | Cohere:
    """Return a model's format. Raises `Invalid` for an unsupported model or size."""
    known = _MODEL_FORMATS.get(base_model(model_id))
    if known is None:
        raise Invalid("unknown_model", f"{model_id} is not a supported model. Use one of: {', '.join(_MODEL_FORMATS)}.")
    if dimensions not in known.sizes:
        sizes = ", ".join(map(str, known.sizes))
        raise Invalid("unknown_model", f"{model_id} has no vectors of {dimensions} dimensions. It has: {sizes}.")
    return known


class BedrockEmbedder:
    """Embeds text with a Bedrock model. Creating one makes no call and needs no credentials.

    Passing failures raise `embedder_throttled` or `embedder_unavailable`, and lasting ones `embedder_refused`.
    """

    passage_limit = _PASSAGE_BYTES

    def __init__(
        self,
        model_id: str = DEFAULT_MODEL,
        dimensions: int = 1024,
        *,
        session: Session | None = None,
        endpoint_url: str | None = None,
        parallel_calls: int = 4,
        query_timeout: float = 1.5,
    ) -> None:
        self.name = f"bedrock/{base_model(model_id)}/{dimensions}"
        self.dimensions = dimensions
        self._model_id = model_id
        self._format = model_format(model_id, dimensions)
        self.texts_per_call = self._format.texts_per_call
        self._session = session
        self._endpoint_url = endpoint_url
        self._query_timeout = query_timeout
        self._pool = ThreadPoolExecutor(parallel_calls, thread_name_prefix="bedrock")
        self._clients: dict[bool, BedrockRuntimeClient] = {}
        self._client_lock = threading.Lock()

    def measure(self, text: str) -> int:
        return len(text.encode())

    def embed_query(self, text: str) -> Vector:
        return self._embed([text[:_QUERY_CHARACTERS]], query=True)[0]

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        """Embed passages in parallel calls. The first failure cancels the calls that have not started."""
        if any(self.measure(text) > _PASSAGE_BYTES for text in texts):
            raise ValueError(f"A passage is over {_PASSAGE_BYTES} bytes. Cut texts with `passages.split` first.")
        batches = chunks(texts, self.texts_per_call)
        return [vector for vectors in self._pool.map(self._embed, batches) for vector in vectors]

    def check_quota(self, *, calls: int) -> None:
        """Make a burst of calls, and raise if they are throttled. The quotas' names change too often to look up."""
        list(self._pool.map(self._embed, [["A check that the model answers."]] * calls))

    def _embed(self, texts: Sequence[str], *, query: bool = False) -> list[Vector]:
        request = self._format.request([text or " " for text in texts], self.dimensions, query=query)
        with outage_as("embedder_unavailable", "Bedrock"):
            try:
                response = self._client(query).invoke_model(
                    modelId=self._model_id, body=json.dumps(request), contentType=_JSON, accept=_JSON
                )
            except ClientError as error:
                self._raise_if_known(error)
                raise
            body = response["body"].read()
        try:
            vectors = [_normalized(values) for values in self._format.vectors(json.loads(body))]
        except (ValueError, KeyError, TypeError, ZeroDivisionError):
            vectors = []
        if [len(vector) for vector in vectors] != [self.dimensions] * len(texts):
            raise Unavailable("embedder_unavailable", "Bedrock's answer did not hold the vectors that were asked for.")
        return vectors

    def _raise_if_known(self, error: ClientError) -> None:
        code = error.response["Error"].get("Code", "")
        if code in _THROTTLE_CODES:
            message = f"Bedrock is throttling {self._model_id}. If this lasts, raise its quota in Service Quotas."
            raise Unavailable("embedder_throttled", message, retry_after=5) from error
        if code in _ADVICE:  # Bedrock's own message can quote the text, so it is kept out of logs.
            message = f"Bedrock refused {self._model_id} ({code}). {_ADVICE[code]}"
            raise Unavailable("embedder_refused", message, retry_after=60) from None

    def _client(self, query: bool) -> "BedrockRuntimeClient":
        """Return the client for queries or passages. A query can do without its vector, so it gives up sooner."""
        with self._client_lock:
            if query not in self._clients:
                timeout = self._query_timeout if query else _PASSAGE_TIMEOUT
                config = Config(
                    connect_timeout=timeout,
                    read_timeout=timeout,
                    retries={"mode": "standard", "total_max_attempts": 2 if query else 3},
                )
                self._session = self._session or Session()
                self._clients[query] = self._session.client(
                    "bedrock-runtime", endpoint_url=self._endpoint_url, config=config
                )
            return self._clients[query]


class BedrockReranker:
    """Scores passages with Bedrock's Rerank, through a `bedrock-agent-runtime` client.

    It needs `bedrock:Rerank`, and `bedrock:InvokeModel` on the model.
    """

    def __init__(self, client: Any, model_id: str) -> None:
        self._client = client
        self._model_arn = f"arn:{client.meta.partition}:bedrock:{client.meta.region_name}::foundation-model/{model_id}"

    def relevance(self, query: str, passages: Sequence[str]) -> list[float]:
        if not passages:
            return []
        sources = [
            {"type": "INLINE", "inlineDocumentSource": {"type": "TEXT", "textDocument": {"text": passage}}}
            for passage in passages
        ]
        model = {"modelConfiguration": {"modelArn": self._model_arn}, "numberOfResults": len(passages)}
        with outage_as("reranker_unavailable", "Bedrock"):
            pages = self._client.get_paginator("rerank").paginate(
                queries=[{"type": "TEXT", "textQuery": {"text": query}}],
                sources=sources,
                rerankingConfiguration={"type": "BEDROCK_RERANKING_MODEL", "bedrockRerankingConfiguration": model},
            )
            scores = {result["index"]: result["relevanceScore"] for page in pages for result in page["results"]}
        if scores.keys() != set(range(len(passages))):
            raise Unavailable("reranker_unavailable", "Bedrock's answer did not score every passage.")
        return [scores[index] for index in range(len(passages))]


def _normalized(values: list[float]) -> Vector:
    length = math.hypot(*values)
    return array("f", [value / length for value in values])
