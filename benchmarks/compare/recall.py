"""Recall@10 of both products, by the same questions."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from benchmarks.compare.report import Report
from benchmarks.compare.rival import fresh_mem0
from benchmarks.datasets import FITTED_CONVERSATIONS, Corpus, Memory
from benchmarks.served import fresh_server, load, recalls


def compare(conversations: Sequence[Corpus], paragraphs: Corpus, report: Report) -> None:
    corpora = [*conversations, paragraphs]
    with fresh_server() as server:
        owner = server.new_workspace().owner()
        loaded = [load(owner, corpus) for corpus in corpora]
        ours = [recalls(api, corpus, keys) for corpus, (api, keys) in zip(corpora, loaded, strict=True)]
    hybrid = [_mem0_recalls(corpus, "hybrid") for corpus in corpora]
    dated = [_mem0_recalls(corpus, "hybrid", dated=True) for corpus in conversations]
    figures = {
        "Counterfoil": summary(ours),
        "mem0, hybrid, dates in the text": summary([*dated, hybrid[-1]]),  # The paragraphs have no dates.
        "mem0, hybrid": summary(hybrid),
        "mem0, vectors only": summary([_mem0_recalls(corpus, "vectors") for corpus in corpora]),
    }
    rows = [[name, *(f"{each:.1f}" for each in means)] for name, means in figures.items()]
    report.table("recall", ["", "LoCoMo, all five", "Its last two, held out", "JSQuAD"], rows)
    panels = {"LoCoMo, recall@10": 0, "JSQuAD, recall@10": 2}
    report.bars("recall", {title: {name: its[at] for name, its in figures.items()} for title, at in panels.items()})


def summary(by_corpus: Sequence[Sequence[float]]) -> list[float]:
    """Percentages for all conversations, for those held out, and for the paragraphs, which come last."""
    groups = by_corpus[:-1], by_corpus[FITTED_CONVERSATIONS:-1], by_corpus[-1:]
    return [100 * fmean(recall for corpus in group for recall in corpus) for group in groups]


def _mem0_recalls(corpus: Corpus, mode: Literal["vectors", "hybrid"], *, dated: bool = False) -> list[float]:
    with fresh_mem0(mode) as mem0:
        ids = mem0.add([_with_date(memory) if dated else memory.content for memory in corpus.memories])
        keys = {its_id: memory.key for its_id, memory in zip(ids, corpus.memories, strict=True)}
        return [question.recall(keys[each] for each in mem0.found(question.text)) for question in corpus.questions]


def _with_date(memory: Memory) -> str:
    return f"{memory.occurred_at.day} {memory.occurred_at:%B %Y}. {memory.content}"
