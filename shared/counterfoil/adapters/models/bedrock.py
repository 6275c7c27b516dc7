"""The Embedder port on Amazon Bedrock."""

import json
import math
import threading
from array import array
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from boto3 import Session
from botocore.config import Config
from botocore.exceptions import ClientError

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.adapters.models.bedrock_models import DEFAULT_MODEL, base_model, dialect_of
from counterfoil.domain.errors import Unavailable
from counterfoil.ports.models import Vector

if TYPE_CHECKING:
    from mypy_boto3_bedrock_runtime import BedrockRuntimeClient


_PASSAGE_BYTES = 1500
"""Bedrock's tokenizers are not public. Ordinary text of this size, in any script, is near or under 512 tokens."""
_QUERY_CHARACTERS = 2000
_PASSAGE_TIMEOUT = 20.0
_THROTTLES = ("ThrottlingException", "ServiceQuotaExceededException")
_FIXES = {
    "AccessDeniedException": "Allow bedrock:InvokeModel on it, and check that the account has access to the model.",
    "ResourceNotFoundException": "Choose a model that this region offers.",
    "ValidationException": "Check that this region offers it under that id. It may need an inference profile's id.",
}


class BedrockEmbedder:
    """Raises `embedder_throttled` or `embedder_unavailable` for what will pass, and `embedder_refused` for what won't.

    Making one calls nothing and needs no credentials.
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
        self._dialect = dialect_of(model_id, dimensions)
        self.texts_per_call = self._dialect.texts_per_call
        self._session = session
        self._endpoint_url = endpoint_url
        self._query_timeout = query_timeout
        self._pool = ThreadPoolExecutor(parallel_calls, thread_name_prefix="bedrock")
        self._clients: dict[bool, BedrockRuntimeClient] = {}
        self._making_client = threading.Lock()

    def measure(self, text: str) -> int:
        return len(text.encode())

    def embed_query(self, text: str) -> Vector:
        return self._embed([text[:_QUERY_CHARACTERS]], query=True)[0]

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        """The first failure cancels the calls that have not started."""
        if any(self.measure(text) > _PASSAGE_BYTES for text in texts):
            raise ValueError(f"A passage is over {_PASSAGE_BYTES} bytes. Cut texts with `passages.split` first.")
        step = self.texts_per_call
        batches = [texts[at : at + step] for at in range(0, len(texts), step)]
        return [vector for vectors in self._pool.map(self._embed, batches) for vector in vectors]

    def check_quota(self, *, calls: int) -> None:
        """The quotas' names and units keep changing, so this makes the calls and sees whether they are throttled."""
        list(self._pool.map(self._embed, [["A check that the model answers."]] * calls))

    def _embed(self, texts: Sequence[str], *, query: bool = False) -> list[Vector]:
        request = self._dialect.request([text or " " for text in texts], self.dimensions, query=query)
        with outage_as("embedder_unavailable", "Bedrock"):
            try:
                answer = self._client(query).invoke_model(
                    modelId=self._model_id,
                    body=json.dumps(request),
                    contentType="application/json",
                    accept="application/json",
                )
            except ClientError as error:
                self._raise_if_known(error)
                raise
            body = answer["body"].read()
        try:
            vectors = [_unit(values) for values in self._dialect.vectors(json.loads(body))]
        except (ValueError, KeyError, TypeError, ZeroDivisionError):
            vectors = []
        if [len(vector) for vector in vectors] != [self.dimensions] * len(texts):
            raise Unavailable("embedder_unavailable", "Bedrock's answer did not hold the vectors that were asked for.")
        return vectors

    def _raise_if_known(self, error: ClientError) -> None:
        code = error.response["Error"].get("Code", "")
        if code in _THROTTLES:
            message = f"Bedrock is throttling {self._model_id}. If this lasts, raise its quota in Service Quotas."
            raise Unavailable("embedder_throttled", message, retry_after=5) from error
        if code in _FIXES:  # Bedrock's own message can quote the text, so it is kept out of logs.
            message = f"Bedrock refused {self._model_id} ({code}). {_FIXES[code]}"
            raise Unavailable("embedder_refused", message, retry_after=60) from None

    def _client(self, query: bool) -> "BedrockRuntimeClient":
        """Somebody is waiting for a query, and search can do without it, so it gets less time and one retry."""
        with self._making_client:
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


def _unit(values: list[float]) -> Vector:
    length = math.hypot(*values)
    return array("f", [value / length for value in values])
