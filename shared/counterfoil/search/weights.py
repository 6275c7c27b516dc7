"""How much each signal counts. `python -m benchmarks.ablation` shows what each is worth."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    keywords: float = 1.0
    meaning: float = 0.8
    neighbours: tuple[float, float, float, float] = (0.7, 0.3, 0.3, 0.3)
    """What a word counts for when it is one before, two before, one after and two after in the run."""
    date: float = 0.5
    speaker: float = 0.3
    run: float = 0.4
    saturation: float = 1.2
    """BM25's k1."""
    length_penalty: float = 0.75
    """BM25's b."""


DEFAULT_WEIGHTS = Weights()
