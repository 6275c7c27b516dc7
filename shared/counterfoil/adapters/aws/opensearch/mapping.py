"""The index's name and fields."""

import hashlib
import re
from typing import Any

FORMAT = 1
"""Part of the name, so that a change to the fields means a new index."""

_KEYWORDS = (
    "key",
    "workspace_id",
    "namespace_id",
    "memory_id",
    "entry_id",
    "position",
    "occurred_at",
    "tags",
    "run",
    "previous_ids",
    "speaker",
)
_INTEGERS = ("version", "text_version", "number", "passage_count", "start", "end", "length")
_TERMS = ("passage_terms", "entry_terms")


def index_name(embedder_name: str, dimensions: int) -> str:
    """Each model and size has its own index, so that vectors never mix."""
    readable = re.sub("[^a-z0-9]+", "-", embedder_name.lower()).strip("-")[:48]
    digest = hashlib.sha256(embedder_name.encode()).hexdigest()[:8]
    return f"counterfoil{FORMAT}-{readable}-{dimensions}-{digest}"


def definition(dimensions: int, *, serverless: bool) -> dict[str, Any]:
    """The body that creates the index."""
    vector = {"type": "knn_vector", "dimension": dimensions, "space_type": "cosinesimil"}
    if serverless:  # It refuses to be told an engine, and left alone it keeps one bit of each dimension.
        vector |= {"compression_level": "1x"}
    else:  # Lucene's engine filters while it searches, and needs no native library.
        vector |= {"method": {"name": "hnsw", "engine": "lucene"}}
    fields = {
        **{name: {"type": "keyword"} for name in _KEYWORDS},
        **{name: {"type": "integer"} for name in _INTEGERS},
        **{name: {"type": "text", "analyzer": "whitespace"} for name in _TERMS},  # terms arrive already analysed
        "vector": vector,
    }
    return {"settings": {"index": {"knn": True}}, "mappings": {"properties": fields}}
