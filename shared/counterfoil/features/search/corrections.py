"""Find later statements that correct earlier ones, such as "We moved to Leeds" after "I live in Bristol".

A correction seldom shares the question's words, so it is found by its likeness to a statement that does.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from counterfoil.domain.text import traits
from counterfoil.features.search.question import Question
from counterfoil.features.search.signals import Measured
from counterfoil.ports.index import Anchor, Candidate

_SITTING = timedelta(hours=6)
_LEAST_ANCHOR_SCORE = 0.5
_SAME_TEXT = 0.9999
"""The cosine of a plain repeat, which corrects nothing."""
_RESTATEMENT_LIKENESS = 1.1
_RESTATEMENT_COVERAGE = 0.2
_RESTATEMENT_SCORE = 0.75


class Clues(NamedTuple):
    """What suggests that a follow-up updates the answer in its anchor, or what each clue is worth in log odds."""

    base: float = 0.0
    alike: float = 0.0
    """How alike in meaning the two are."""
    stands_out: float = 0.0
    """How much closer it is to the anchor and the question than the other follow-ups are."""
    on_subject: float = 0.0
    """Its closeness in meaning to the question, as a share of the anchor's."""
    answers: float = 0.0
    """How well the question that it answers in its chat matches."""
    anchor_score: float = 0.0
    """As a share of the best statement's."""
    some_words: float = 0.0
    """It has some of the question's words that the anchor has, but not all, as a statement about a like thing would."""
    marks_change: float = 0.0
    about_others: float = 0.0
    crowd: float = 0.0
    """The more memories there are, the more are alike by chance."""


class FollowUp(NamedTuple):
    """An entry that may correct an earlier one."""

    earlier: str
    later: str
    clues: Clues
    restates: bool
    """It says the same kind of thing in the question's own words, so it counts as a correction whatever the clues."""
    may_lead: bool
    """Something besides its likeness speaks for it. Without that it is only shown beside its anchor, in a pack."""


def follow_ups(
    anchors: Sequence[Anchor],
    measured: Mapping[str, Measured],
    scores: Mapping[str, float],
    question: Question,
    crowd: float,
) -> Iterator[FollowUp]:
    """Yield each pair of an anchor and a later entry that could correct it, with the clues."""
    statements = (key for key, each in measured.items() if not each.candidate.traits & traits.BY_ASSISTANT)
    best = max(map(scores.__getitem__, statements), default=0.0) or 1.0
    for anchor in anchors:
        anchor_id = anchor.entry.entry_id
        if (earlier := measured.get(anchor_id)) is None or scores[anchor_id] < _LEAST_ANCHOR_SCORE * best:
            continue
        likeness = {key: question.scale.meaning(cosine) for key, cosine in anchor.follow_ups.items() if key in measured}
        closeness = {key: alike + measured[key].signals.meaning for key, alike in likeness.items()}
        descending = sorted(closeness.values(), reverse=True)
        closest, runner_up = [*descending, 1.0, 1.0][:2]
        for later_id, alike in likeness.items():
            later = measured[later_id]
            old, new = earlier.candidate, later.candidate
            missing = old.counts.keys() - new.counts.keys()
            lacks_name = not missing.isdisjoint(question.name_terms)
            if anchor.follow_ups[later_id] >= _SAME_TEXT or not _could_correct(old, new, lacks_name=lacks_name):
                continue
            rival = runner_up if closeness[later_id] == closest else closest
            clues = Clues(
                base=1.0,
                alike=min(alike, 2.0),
                stands_out=max(-0.5, min(closeness[later_id] - rival, 0.5)),
                on_subject=min(later.signals.meaning / max(earlier.signals.meaning, 0.5), 1.1),
                answers=later.signals.answer,
                anchor_score=scores[anchor_id] / best,
                some_words=0 < len(missing) < len(old.counts),
                marks_change=bool(new.traits & traits.CHANGE),
                about_others=bool(new.traits & ~old.traits & traits.ABOUT_OTHERS),
                crowd=crowd,
            )
            restates = (
                earlier.coverage >= _RESTATEMENT_COVERAGE * (1 + 2 * crowd)
                and not (missing or clues.about_others)
                and alike >= _RESTATEMENT_LIKENESS * (1 + crowd / 2)
                and scores[later_id] >= _RESTATEMENT_SCORE * scores[anchor_id]
            )
            restates = restates or (missing <= question.name_terms and _amends(old, new, clues))
            same_words = bool(old.counts) and not missing
            may_lead = restates or same_words or (not question.is_lookup and _signals_change(old, new, clues))
            yield FollowUp(anchor_id, later_id, clues, restates, may_lead)


def _signals_change(earlier: Candidate, later: Candidate, clues: Clues) -> bool:
    """Check for a word of change, or a return to the subject in a later sitting. Notes are often alike without one."""
    returns = later.entry.run != earlier.entry.run or later.entry.occurred_at - earlier.entry.occurred_at >= _SITTING
    return bool(clues.marks_change or (later.traits & traits.SPOKEN and returns))


def _amends(earlier: Candidate, later: Candidate, clues: Clues) -> bool:
    """Check for a change in the next breath, as in "Actually she works at Initech"."""
    return (
        bool(clues.marks_change and clues.some_words and not clues.about_others)
        and earlier.entry.memory_id in later.entry.previous_ids
    )


def _could_correct(earlier: Candidate, later: Candidate, *, lacks_name: bool) -> bool:
    """Rule out small talk, another person's words, a statement about someone else, and the parts of documents."""
    if (earlier.traits | later.traits) & traits.SMALL_TALK:
        return False
    speakers = earlier.entry.speaker, later.entry.speaker
    if None not in speakers and speakers[0] != speakers[1]:
        return False
    # Only a turn can leave its subject unsaid.
    if lacks_name and (later.traits & traits.NAMED_SUBJECT or not later.traits & traits.SPOKEN):
        return False
    return all(each.traits & (traits.LONG | traits.SPOKEN) != traits.LONG for each in (earlier, later))
