"""What another embedder, or the reranker, gains and costs."""

import time
from collections.abc import Sequence
from statistics import median

from benchmarks.compare.recall import summary
from benchmarks.compare.report import Report
from benchmarks.datasets import Corpus
from benchmarks.served import Wire, fresh_server, load, milliseconds, peak_megabytes, recalls
from counterfoil.local.models.embedder import DEFAULT_MODEL
from counterfoil.local.models.model_files import find_model

_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
_E5 = {"model": "intfloat/e5-small-v2", "query_prefix": "query: ", "passage_prefix": "passage: "}
_CHOICES = {
    "all-MiniLM-L6-v2 (the default)": {"model": DEFAULT_MODEL},
    "The default, with the reranker": {"reranker": _RERANKER},
    "e5-small-v2": _E5,
    "paraphrase-multilingual-MiniLM-L12-v2": {"model": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"},
}
_JSQUAD_STEP = 16
"""The reranker would take half an hour over every question."""


def compare(conversations: Sequence[Corpus], paragraphs: Corpus, report: Report) -> None:
    sample = Corpus(paragraphs.name, paragraphs.memories, paragraphs.questions[::_JSQUAD_STEP])
    rows = [[name, *_figures(settings, [*conversations, sample])] for name, settings in _CHOICES.items()]
    heading = ["", "LoCoMo", "Held out", "JSQuAD", "Median search", "Memories a second", "Server's memory"]
    report.table("models.md", "models", heading, rows)


def _figures(settings: dict[str, str], corpora: Sequence[Corpus]) -> list[str]:
    find_model(settings.get("model") or settings["reranker"])  # A download or a conversion is not the server's cost.
    with fresh_server(**settings) as server:
        owner = server.new_workspace().owner()
        start = time.perf_counter()
        loaded = [load(owner, corpus) for corpus in corpora[:-1]]
        rate = sum(len(keys) for _, keys in loaded) / (time.perf_counter() - start)
        loaded.append(load(owner, corpora[-1]))
        times = milliseconds(Wire(loaded[0][0]).search, [question.text for question in corpora[0].questions[:60]])
        found = [recalls(api, corpus, keys) for corpus, (api, keys) in zip(corpora, loaded, strict=True)]
        memory = peak_megabytes(server.process.pid)
    return [*(f"{each:.1f}" for each in summary(found)), f"{median(times):.1f} ms", f"{rate:.0f}", f"{memory:.0f} MB"]
