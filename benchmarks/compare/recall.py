"""Recall@10 of both products, by the same questions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Literal

from benchmarks import quality
from benchmarks.compare.report import Report
from benchmarks.compare.rival import fresh_mem0
from benchmarks.datasets import Corpus, Memory
from benchmarks.trials import is_held_out
from testkit.servers import ServerThread

_SETS = ("LoCoMo", "BEAM", "JSQuAD")
_COLUMNS = ("LoCoMo, held out", "LoCoMo, all", "BEAM, held out", "BEAM, all", "JSQuAD, all")
_PLOTTED = ("LoCoMo, held out", "BEAM, held out", "JSQuAD, all")

Figures = dict[str, float]
"""Recall in percent, by column."""


def compare(corpora: Mapping[str, Sequence[Corpus]], report: Report) -> None:
    public = {dataset: corpora[dataset] for dataset in _SETS}
    with quality.serving() as server:
        ours = summary(public, partial(our_recalls, server))
    dated = partial(_mem0_recalls, mode="hybrid", dated=True)
    figures = {
        "Counterfoil": ours,
        "mem0, hybrid": summary(public, partial(_mem0_recalls, mode="hybrid")),
        "mem0, hybrid, dates in the text": summary({"LoCoMo": corpora["LoCoMo"]}, dated),
        "mem0, vectors only": summary(public, partial(_mem0_recalls, mode="vectors")),
    }
    write(figures, report)


def write(figures: Mapping[str, Figures], report: Report) -> None:
    rows = [
        [name, *(f"{its[column]:.1f}" if column in its else "not run" for column in _COLUMNS)]
        for name, its in figures.items()
    ]
    report.table("recall", ["", *_COLUMNS], rows)
    panels = {
        f"{column}: recall@10": {name: its[column] for name, its in figures.items() if column in its}
        for column in _PLOTTED
    }
    report.bars("recall", panels)


def summary(corpora: Mapping[str, Sequence[Corpus]], recalls_of: Callable[[Corpus], Sequence[float]]) -> Figures:
    """Average each set's recall over all its questions, and over those that are held out."""
    figures = {}
    for dataset, group in corpora.items():
        found = [(recall, is_held_out(each, at)) for each in group for at, recall in enumerate(recalls_of(each))]
        figures[f"{dataset}, all"] = 100 * fmean(recall for recall, _ in found)
        figures[f"{dataset}, held out"] = 100 * fmean(recall for recall, held_out in found if held_out)
    return figures


def our_recalls(server: ServerThread, corpus: Corpus) -> list[float]:
    api = server.new_workspace().client()
    keys = quality.store(api, corpus)
    server.drain()
    return [question.recall(quality.top_ten(api, corpus, keys, question)) for question in corpus.questions]


def _mem0_recalls(corpus: Corpus, mode: Literal["vectors", "hybrid"], *, dated: bool = False) -> list[float]:
    with fresh_mem0(mode) as mem0:
        ids = mem0.add([_with_date(memory) if dated else memory.content for memory in corpus.memories])
        keys = {its_id: memory.key for its_id, memory in zip(ids, corpus.memories, strict=True)}
        return [question.recall(keys[each] for each in mem0.found(question.text)) for question in corpus.questions]


def _with_date(memory: Memory) -> str:
    return f"{memory.occurred_at.day} {memory.occurred_at:%B %Y}. {memory.content}"
