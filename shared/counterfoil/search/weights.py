"""How much each signal counts. `python -m benchmarks.ablation` shows what each is worth."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    keywords: float = 1.0
    meaning: float = 1.0
    saturation: float = 1.2
    """BM25's k1."""
    length_penalty: float = 0.75
    """BM25's b."""


DEFAULT_WEIGHTS = Weights()
