"""The Embedder port on ONNX Runtime, for sentence-transformer models that use mean pooling."""

import hashlib
import os
import threading
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path

from counterfoil.errors import Unavailable
from counterfoil.search.entries import Vector

# Both libraries read these as they are imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from counterfoil.local.model_files import ModelFiles, find_model, model_unavailable

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_PASSAGE_TOKENS = 256
_BATCH_TOKENS = 512
"""Small batches stay in the processor's cache, and bound the memory that attention takes."""
_MAX_BULK_THREADS = 8


class OnnxEmbedder:
    """A query runs on its caller's thread and takes no lock. Bulk work takes turns, and leaves a core free."""

    def __init__(self, label: str, files: ModelFiles) -> None:
        with files.network.open("rb") as network:
            self._name = f"{label}@{hashlib.file_digest(network, 'sha256').hexdigest()[:12]}"
        self._tokenizer = Tokenizer.from_file(files.tokenizer).compile()
        self._session = _open_session(files.network, threads=1)
        bulk_threads = min(_cores() - 1, _MAX_BULK_THREADS)
        self._bulk_session = _open_session(files.network, bulk_threads) if bulk_threads > 1 else self._session
        self._bulk_turn = threading.Lock()
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._dimensions = len(self.embed_query("dimensions"))

    @property
    def name(self) -> str:
        return self._name

    @property
    def dimensions(self) -> int:
        return self._dimensions

    @property
    def passage_limit(self) -> int:
        return _PASSAGE_TOKENS

    def measure(self, text: str) -> int:
        return len(self._tokenizer.encode(text, padding=None, truncation=None))

    def embed_query(self, text: str) -> Vector:
        tokens = self._tokenizer.encode(text, padding=None, truncation=Truncation(max_length=_PASSAGE_TOKENS)).ids
        return self._run(self._session, [tokens])[0]

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        tokens = [self._tokenizer.encode(text, padding=None, truncation=None).ids for text in texts]
        if any(len(each) > _PASSAGE_TOKENS for each in tokens):
            raise ValueError(f"A passage is over {_PASSAGE_TOKENS} tokens. Cut texts with `passages.split` first.")
        if len(tokens) == 1:
            return self._run(self._session, tokens)
        vectors: dict[int, Vector] = {}
        for batch in _batches(tokens):
            with self._bulk_turn:
                vectors.update(zip(batch, self._run(self._bulk_session, [tokens[at] for at in batch]), strict=True))
        return [vectors[at] for at in range(len(texts))]

    def _run(self, session: onnxruntime.InferenceSession, batch: list[list[int]]) -> list[Vector]:
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        try:
            states = session.run(None, {name: known[name] for name in self._inputs})[0]
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise Unavailable("embedder_unavailable", "The embedding model failed to run.") from error
        pooled = np.einsum("btd,bt->bd", states, mask.astype(np.float32))
        pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
        return [array("f", row.tobytes()) for row in pooled]


def load_embedder(model: str = DEFAULT_MODEL) -> OnnxEmbedder:
    """`model` is a Hugging Face repo id or a folder. Raises `Unavailable` if it cannot be had or read."""
    files = find_model(model)
    folder = Path(model).expanduser()
    try:
        return OnnxEmbedder(folder.resolve().name if folder.is_dir() else model, files)
    except Exception as error:  # Neither library has a base class for a damaged file.
        raise model_unavailable(model, error) from error


def _batches(tokens: list[list[int]]) -> Iterator[list[int]]:
    """Indexes into `tokens`, grouped by length so that little of a batch is padding."""
    batch: list[int] = []
    for at in sorted(range(len(tokens)), key=lambda at: len(tokens[at])):
        if (len(batch) + 1) * len(tokens[at]) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch


def _open_session(network: Path, threads: int) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # It keeps a plan for every shape of batch that it has seen.
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(network), options, providers=["CPUExecutionProvider"])


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
