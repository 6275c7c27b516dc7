"""BM25 from counts, so that a passage scores the same in either index and in none."""

import math
from collections.abc import Mapping

from counterfoil.search.candidates import Statistics
from counterfoil.search.weights import Weights


class Bm25:
    def __init__(self, statistics: Statistics, weights: Weights) -> None:
        self.rarity = {
            term: math.log(1 + (statistics.passages - holding + 0.5) / (holding + 0.5))
            for term, holding in statistics.passages_with.items()
        }
        average_length = max(statistics.total_length, 1) / max(statistics.passages, 1)
        self.base_damping = weights.saturation * (1 - weights.length_penalty)
        self.damping_per_term = weights.saturation * weights.length_penalty / average_length

    def score(self, counts: Mapping[str, float], length: int) -> float:
        damping = self.base_damping + self.damping_per_term * length
        total = 0.0
        for term, count in counts.items():
            total += self.rarity.get(term, 0.0) * count / (count + damping)
        return total
