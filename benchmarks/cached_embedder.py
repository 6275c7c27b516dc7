"""An embedder that keeps its vectors on disk, so that a fit can be run again without embedding again."""

import hashlib
import sqlite3
from array import array
from collections.abc import Callable, Sequence

from platformdirs import user_cache_path

from counterfoil.common.iterables import chunks
from counterfoil.ports.models import Embedder, Vector


class CachedEmbedder:
    def __init__(self, embedder: Embedder) -> None:
        self.name, self.dimensions, self.passage_limit = embedder.name, embedder.dimensions, embedder.passage_limit
        self.measure = embedder.measure
        self._embedder = embedder
        path = user_cache_path("counterfoil-benchmarks", ensure_exists=True) / "vectors.sqlite"
        self._cache = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self._cache.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)"
        )

    def embed_query(self, text: str) -> Vector:
        return self._embed("query", [text], lambda _: [self._embedder.embed_query(text)])[0]

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        embed = self._embedder.embed_passages
        return [vector for batch in chunks(texts, 96) for vector in self._embed("passage", batch, embed)]

    def _embed(self, side: str, texts: Sequence[str], embed: Callable[[list[str]], list[Vector]]) -> list[Vector]:
        keys = {text: hashlib.sha256(f"{self.name}\n{side}\n{text}".encode()).digest() for text in texts}
        if missing := [text for text, key in keys.items() if not self._read(key)]:
            rows = [(keys[text], vector.tobytes()) for text, vector in zip(missing, embed(missing), strict=True)]
            with self._cache:
                self._cache.executemany("REPLACE INTO vectors VALUES (?, ?)", rows)
        return [array("f", self._read(keys[text])[0]) for text in texts]

    def _read(self, key: bytes) -> tuple[bytes]:
        return self._cache.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone()
