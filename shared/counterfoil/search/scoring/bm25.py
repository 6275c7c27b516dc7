"""BM25 from counts, so that a passage scores the same in either index and in none."""

import math
from collections.abc import Mapping

from counterfoil.search.candidates import Probe, Statistics

_RAREST = 4


class Bm25:
    def __init__(self, statistics: Statistics, probe: Probe) -> None:
        weights = self._weights = probe.weights
        self.rarity = {
            term: math.log((statistics.passages + 1) / (statistics.passages_with.get(term, 0) + 0.5))
            for term in probe.terms
        }
        average_length = max(statistics.total_length, 1) / max(statistics.passages, 1)
        self.base_damping = weights.saturation * (1 - weights.length_penalty)
        self.damping_per_term = weights.saturation * weights.length_penalty / average_length

    def score(self, counts: Mapping[str, float], length: int) -> float:
        damping = self.base_damping + self.damping_per_term * length
        total = 0.0
        for term, count in counts.items():
            total += self.rarity[term] * count / (count + damping)
        return total

    def scale(self, best_score: float) -> float:
        """Turns a score into its part. The best gets the whole weight, unless it shares just a stray word or two."""
        full = max(best_score, self._weights.full_match * sum(sorted(self.rarity.values())[-_RAREST:]))
        return self._weights.keywords / full if full > 0 else 0.0
