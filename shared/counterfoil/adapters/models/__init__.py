"""Embedders and rerankers: ONNX Runtime, OpenAI-compatible endpoints and Bedrock."""

import os
from typing import NamedTuple

from counterfoil.domain.ids import digest

# The libraries read these as they are imported, so they are set here, before any module of this package loads.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


class Prefixes(NamedTuple):
    """The words that some models, such as E5 and Nomic's, are trained to read before each text."""

    query: str = ""
    passage: str = ""

    @property
    def name_suffix(self) -> str:
        """A suffix for the embedder's name, since other prefixes give other vectors."""
        return f"+{digest(self.query, self.passage)[:6]}" if any(self) else ""


NO_PREFIXES = Prefixes()
