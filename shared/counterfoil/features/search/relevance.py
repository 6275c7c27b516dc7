"""Relevance: the chance that a memory bears on the question, on one scale for every search and every embedder."""

import math
import operator
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from counterfoil.features.search.signals import Measured

RELEVANT = 0.5
"""A search whose best hit is below this has found nothing."""
_SUPPORTED = 0.85
_FEW, _MANY = 20, 800
_MEANING_OF_FULL_COVERAGE = 1.8

Relevance = Annotated[
    float, Field(ge=0, le=1, description="The chance that it bears on the query, on the same scale in every search.")
]
AnswerStatus = Annotated[
    Literal["supported", "partially_supported", "no_confirmed_answer"],
    Field(description="Whether the best `relevance` is at least 0.85, at least 0.5, or less."),
]


class Evidence(NamedTuple):
    """What relevance rests on, or what each part is worth in log odds."""

    base: float = 0.0
    meaning: float = 0.0
    coverage: float = 0.0
    crowd: float = 0.0


def evidence_of(measured: Measured, crowd: float) -> Evidence:
    meaning = measured.signals.meaning
    if measured.candidate.similarity is None:  # Its words must stand in for its meaning.
        meaning = _MEANING_OF_FULL_COVERAGE * measured.coverage
    return Evidence(1.0, meaning, measured.coverage, crowd)


def crowd_of(passages: int) -> float:
    """Rate a search's size from 0 to 1. Among more passages, the best is closer to any question by chance."""
    return math.log(min(max(passages, _FEW), _MANY) / _FEW) / math.log(_MANY / _FEW)


def probability(values: Sequence[float], weights: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(map(operator.mul, values, weights))))


def answer_status(best_relevance: float) -> AnswerStatus:
    """Say how surely the hits are on the question's subject. None can promise that they hold the detail asked for."""
    if best_relevance >= _SUPPORTED:
        return "supported"
    return "partially_supported" if best_relevance >= RELEVANT else "no_confirmed_answer"
