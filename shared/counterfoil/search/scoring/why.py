"""Why a hit is a hit."""

from pydantic import BaseModel, Field

from counterfoil.search.scoring.signals import Scored

_PHRASES = {
    "neighbours": "the memories beside it match",
    "date": "from the time asked about",
    "speaker": "by or about a speaker whom the query names",
    "run": "its run matches",
}


class Why(BaseModel, defer_build=True):
    signals: dict[str, float] = Field(description="Each signal's part in the score. The parts sum to it.")
    summary: str = Field(description="The same in one line, strongest signal first.")


def explain(scored: Scored, ceiling: float, term_count: int) -> Why:
    """The summary quotes neither the query nor the memory, so it is safe to keep after either is erased."""
    candidate = scored.candidate
    parts = {**scored.parts._asdict(), "run": scored.run}
    if candidate.entry.run is None:  # Its run is itself, so that part belongs to the signals that earned it.
        growth = scored.total / (scored.total - scored.run) if scored.run else 1.0
        parts = {name: part * growth for name, part in scored.parts._asdict().items()}
    signals = {name: parts[name] / ceiling for name in sorted(parts, key=lambda name: -parts[name]) if parts[name] > 0}
    phrases = {
        **_PHRASES,
        "keywords": f"has {len(candidate.counts)} of the query's {term_count} search terms",
        "meaning": f"similarity of meaning {candidate.similarity or 0:.2f}",
    }
    summary = "; ".join(phrases[name] for name in signals) or "nothing in it matches, and little else was found"
    return Why(signals=signals or {"meaning": 0.0}, summary=f"{summary[0].upper()}{summary[1:]}.")
