"""A second opinion on the best hits, from a model that reads the query and each passage together."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

from counterfoil.search.ranking import Ranked, Why

RERANKED = 20
"""How many of the best hits the reranker reads."""

# Alone, a reranker ranks worse than a blend does: it knows nothing of dates, speakers or neighbours.
_SHARE = 0.2


def blended(ranked: Sequence[Ranked], relevance: Sequence[float]) -> list[Ranked]:
    """In the same order, with the reranker as one more signal. Only differences in `relevance` count.

    Hits past the end of `relevance` were not read, and count as the least relevant.
    """
    low, high = min(relevance, default=0), max(relevance, default=0)
    shares = [(each - low) / (high - low) if high > low else 1 for each in relevance]
    return [_with_part(each, _SHARE * share) for each, share in zip(ranked, chain(shares, repeat(0)), strict=False)]


def _with_part(ranked: Ranked, part: float) -> Ranked:
    signals = {name: (1 - _SHARE) * each for name, each in ranked.why.signals.items()} | {"reranker": part}
    why = Why(
        signals=dict(sorted(signals.items(), key=lambda signal: -signal[1])),
        summary=f"{ranked.why.summary[:-1]}; the reranker gives it {part / _SHARE:.2f}.",
    )
    return replace(ranked, score=min((1 - _SHARE) * ranked.score + part, 1.0), why=why)
