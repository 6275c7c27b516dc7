"""The Embedder port on ONNX Runtime, for sentence-transformer models that use mean pooling."""

import hashlib
import threading
from array import array
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, Truncation

from counterfoil.adapters.models.model_files import ModelFiles, find_model, model_unavailable
from counterfoil.adapters.models.networks import Network, Tokens, batches, bulk_threads
from counterfoil.adapters.models.prefixes import NO_PREFIXES, Prefixes
from counterfoil.ports.models import Vector

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_PASSAGE_TOKENS = 256


class OnnxEmbedder:
    """A query runs on its caller's thread and takes no lock. Bulk work takes turns."""

    passage_limit = _PASSAGE_TOKENS

    def __init__(self, label: str, files: ModelFiles, prefixes: Prefixes = NO_PREFIXES) -> None:
        with files.network.open("rb") as network:
            self.name = f"{label}@{hashlib.file_digest(network, 'sha256').hexdigest()[:12]}{prefixes.mark}"
        self._prefixes = prefixes
        self._tokenizer = Tokenizer.from_file(files.tokenizer).compile()
        self._network = Network(files.network, "embedder")
        self._bulk_network = Network(files.network, "embedder", bulk_threads()) if bulk_threads() > 1 else self._network
        self._bulk_turn = threading.Lock()
        self.dimensions = len(self.embed_query("dimensions"))

    def measure(self, text: str) -> int:
        return len(self._tokenizer.encode(self._prefixes.passage + text, padding=None, truncation=None))

    def embed_query(self, text: str) -> Vector:
        cut = Truncation(max_length=_PASSAGE_TOKENS)
        tokens = self._tokenizer.encode(self._prefixes.query + text, padding=None, truncation=cut).ids
        return _pooled(self._network, [tokens])[0]

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        prefix = self._prefixes.passage
        tokens = [self._tokenizer.encode(prefix + text, padding=None, truncation=None).ids for text in texts]
        if any(len(each) > _PASSAGE_TOKENS for each in tokens):
            raise ValueError(f"A passage is over {_PASSAGE_TOKENS} tokens. Cut texts with `passages.split` first.")
        if len(tokens) == 1:
            return _pooled(self._network, tokens)
        vectors: dict[int, Vector] = {}
        for batch in batches(tokens):
            with self._bulk_turn:
                vectors.update(zip(batch, _pooled(self._bulk_network, [tokens[at] for at in batch]), strict=True))
        return [vectors[at] for at in range(len(texts))]


def load_embedder(model: str = DEFAULT_MODEL, prefixes: Prefixes = NO_PREFIXES) -> OnnxEmbedder:
    """`model` is a Hugging Face repo id or a folder. Raises `Unavailable` if it cannot be had or read."""
    files = find_model(model)
    folder = Path(model).expanduser()
    try:
        return OnnxEmbedder(folder.resolve().name if folder.is_dir() else model, files, prefixes)
    except Exception as error:  # Neither library has a base class for a damaged file.
        raise model_unavailable(model, error) from error


def _pooled(network: Network, batch: Sequence[Tokens]) -> list[Vector]:
    states, mask = network.run(batch)
    pooled = np.einsum("btd,bt->bd", states, mask.astype(np.float32))
    pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
    return [array("f", row.tobytes()) for row in pooled]
