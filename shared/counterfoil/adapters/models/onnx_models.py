"""The Embedder and Reranker ports on ONNX Runtime."""

import hashlib
import threading
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from counterfoil.adapters.models import NO_PREFIXES, Prefixes
from counterfoil.adapters.models.model_files import ModelFiles, find_model, loading
from counterfoil.adapters.models.named_models import ENGLISH, named_model
from counterfoil.common.parallel import usable_cores
from counterfoil.domain.errors import Unavailable
from counterfoil.ports.models import Vector

_BATCH_TOKENS = 512
"""Small batches stay in the processor's cache, and bound the memory that attention takes."""
_MAX_BULK_THREADS = 8
Tokens = Sequence[int]
DEFAULT_MODEL = ENGLISH.repository
_PASSAGE_TOKENS = 256
_QUERY_TOKENS = 128


class Network:
    """A transformer loaded into ONNX Runtime. `role` names it in errors."""

    def __init__(self, file: Path, role: str, threads: int = 1) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # It keeps a plan for every shape of batch that it has seen.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._role = role

    def run(
        self, batch: Sequence[Tokens], segments: Sequence[Tokens] = ()
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """Run a batch. Returns the first output, and the mask of the tokens that are not padding."""
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask, types = np.zeros_like(ids), np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        for row, segment in enumerate(segments):
            types[row, : len(segment)] = segment
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}
        try:
            return self._session.run(None, {name: known[name] for name in self._inputs})[0], mask
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise Unavailable(f"{self._role}_unavailable", f"The {self._role}'s model failed to run.") from error


def batches(tokens: Sequence[Tokens]) -> Iterator[list[int]]:
    """Yield batches of indexes into `tokens`, grouped by length so that little of a batch is padding."""
    batch: list[int] = []
    for index in sorted(range(len(tokens)), key=lambda index: len(tokens[index])):
        if batch and (len(batch) + 1) * len(tokens[index]) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def bulk_threads() -> int:
    """Return the number of threads for bulk work, leaving a core free for searches."""
    return max(1, min(usable_cores() - 1, _MAX_BULK_THREADS))


class OnnxEmbedder:
    """Embeds text with a sentence-transformer model that uses mean pooling.

    A query runs on its caller's thread and takes no lock. Bulk work takes turns.
    """

    def __init__(
        self, label: str, files: ModelFiles, prefixes: Prefixes = NO_PREFIXES, passage_limit: int = _PASSAGE_TOKENS
    ) -> None:
        self.passage_limit = passage_limit
        with files.network.open("rb") as network:
            self.name = f"{label}@{hashlib.file_digest(network, 'sha256').hexdigest()[:12]}{prefixes.name_suffix}"
        self._prefixes = prefixes
        self._tokenizer = Tokenizer.from_file(files.tokenizer).compile()
        self._network = Network(files.network, "embedder")
        self._bulk_network = Network(files.network, "embedder", bulk_threads()) if bulk_threads() > 1 else self._network
        self._bulk_lock = threading.Lock()
        self.dimensions = len(self.embed_query("dimensions"))

    def measure(self, text: str) -> int:
        return len(self._tokenizer.encode(self._prefixes.passage + text, padding=None, truncation=None))

    def embed_query(self, text: str) -> Vector:
        cut = Truncation(max_length=self.passage_limit)
        tokens = self._tokenizer.encode(self._prefixes.query + text, padding=None, truncation=cut).ids
        return _mean_pool(self._network, [tokens])[0]

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        prefix = self._prefixes.passage
        tokens = [self._tokenizer.encode(prefix + text, padding=None, truncation=None).ids for text in texts]
        if any(len(each) > self.passage_limit for each in tokens):
            raise ValueError(f"A passage is over {self.passage_limit} tokens. Cut texts with `passages.split` first.")
        if len(tokens) == 1:
            return _mean_pool(self._network, tokens)
        vectors: dict[int, Vector] = {}
        for batch in batches(tokens):
            with self._bulk_lock:
                pooled = _mean_pool(self._bulk_network, [tokens[index] for index in batch])
            vectors.update(zip(batch, pooled, strict=True))
        return [vectors[index] for index in range(len(texts))]


def load_embedder(model: str = DEFAULT_MODEL, prefixes: Prefixes = NO_PREFIXES) -> OnnxEmbedder:
    """Load a model by short name, repo id or folder. Raises `Unavailable` if it cannot be fetched or read."""
    files = find_model(model)
    folder = Path(model).expanduser()
    with loading(model):
        if named := named_model(model):
            return OnnxEmbedder(named.repository, files, prefixes, named.passage_tokens)
        return OnnxEmbedder(folder.resolve().name if folder.is_dir() else model, files, prefixes)


class OnnxReranker:
    """Scores passages with a cross-encoder that gives one score."""

    def __init__(self, files: ModelFiles) -> None:
        self._tokenizer = Tokenizer.from_file(files.tokenizer).compile()
        self._network = Network(files.network, "reranker", bulk_threads())
        self.relevance("Is this a cross-encoder?", ["It is if it gives one score."])

    def relevance(self, query: str, passages: Sequence[str]) -> list[float]:
        # BERT reads a pair as [CLS] query [SEP] passage [SEP].
        query_tokens = self._tokens(query, _QUERY_TOKENS)
        pairs = [query_tokens + self._tokens(passage, _PASSAGE_TOKENS)[1:] for passage in passages]
        scores: dict[int, float] = {}
        for batch in batches(pairs):
            segments = [[0] * len(query_tokens) + [1] * (len(pairs[index]) - len(query_tokens)) for index in batch]
            logits, _ = self._network.run([pairs[index] for index in batch], segments)
            scores.update(zip(batch, logits.reshape(len(batch)).tolist(), strict=True))
        return [scores[index] for index in range(len(passages))]

    def _tokens(self, text: str, limit: int) -> list[int]:
        return list(self._tokenizer.encode(text, padding=None, truncation=Truncation(max_length=limit)).ids)


def load_reranker(model: str) -> OnnxReranker:
    """Load a model by Hugging Face repo id or folder. Raises `Unavailable` if it cannot be fetched or read."""
    files = find_model(model)
    with loading(model):
        return OnnxReranker(files)


def _mean_pool(network: Network, batch: Sequence[Tokens]) -> list[Vector]:
    states, mask = network.run(batch)
    pooled = np.einsum("btd,bt->bd", states, mask.astype(np.float32))
    pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
    return [array("f", row.tobytes()) for row in pooled]
