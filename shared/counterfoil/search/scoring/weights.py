"""How much each signal counts. `python -m benchmarks.ablation` shows what each is worth."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    keywords: float = 1.0
    meaning: float = 1.1
    neighbours: tuple[float, float, float, float] = (0.7, 0.3, 0.3, 0.1)
    """What a word counts for when it is one before, two before, one after and two after in the run."""
    stands_alone: int = 60
    """A passage of more terms than this takes less from its neighbours, in proportion."""
    unspoken: float = 0.25
    """A memory with no speaker takes this much of the usual from its neighbours: notes in a run are seldom replies."""
    date: float = 0.4
    """For a memory from around a time that the question names."""
    exact_date: float = 0.2
    """And this much more if it is from that very time."""
    speaker: float = 0.4
    run: float = 0.4
    full_match: float = 0.3
    """The keyword signal is full only if the best match has this share of what its four rarest terms could give."""
    saturation: float = 1.2
    """BM25's k1."""
    length_penalty: float = 0.2
    """BM25's b."""


DEFAULT_WEIGHTS = Weights()
