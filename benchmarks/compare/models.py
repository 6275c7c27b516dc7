"""What another embedder, or the reranker, gains and costs."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from statistics import median

from benchmarks.compare.recall import summary
from benchmarks.compare.report import Report
from benchmarks.datasets import Corpus
from benchmarks.served import Wire, fresh_server, load, milliseconds, peak_megabytes, recalls
from counterfoil.adapters.models.model_files import find_model
from counterfoil.adapters.models.onnx_models import DEFAULT_MODEL
from testkit.servers import ServerProcess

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
_TIMED = 40


def compare(conversations: Sequence[Corpus], paragraphs: Corpus, report: Report) -> None:
    sample = Corpus(paragraphs.name, paragraphs.memories, paragraphs.questions[::_JSQUAD_STEP])
    rows = [[name, *_gains(settings, [*conversations, sample])] for name, settings in _CHOICES.items()]
    report.table("models", ["", "LoCoMo", "Held out", "JSQuAD"], rows)


def compare_costs(conversation: Corpus, report: Report) -> None:
    rows = [[name, *_costs(settings, conversation)] for name, settings in _CHOICES.items()]
    report.table("model costs", ["", "Median search", "Memories a second", "Server's memory"], rows)


def _server(settings: dict[str, str]) -> AbstractContextManager[ServerProcess]:
    find_model(settings.get("model") or settings["reranker"])  # A download or a conversion is not the server's cost.
    return fresh_server(**settings)


def _gains(settings: dict[str, str], corpora: Sequence[Corpus]) -> list[str]:
    with _server(settings) as server:
        owner = server.new_workspace().owner()
        loaded = [load(owner, corpus) for corpus in corpora]
        found = [recalls(api, corpus, keys) for corpus, (api, keys) in zip(corpora, loaded, strict=True)]
    return [f"{each:.1f}" for each in summary(found)]


def _costs(settings: dict[str, str], conversation: Corpus) -> list[str]:
    with _server(settings) as server:
        owner = server.new_workspace().owner()
        start = time.perf_counter()
        api, keys = load(owner, conversation)
        rate = len(keys) / (time.perf_counter() - start)
        times = milliseconds(Wire(api).search, [question.text for question in conversation.questions[:_TIMED]])
        return [f"{median(times):.1f} ms", f"{rate:.0f}", f"{peak_megabytes(server.process.pid):.0f} MB"]
