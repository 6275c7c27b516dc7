"""What each ranking signal is worth: recall@10 as the signals are added one by one.

python -m benchmarks.ablation LOCOMO.json JSQUAD.json
"""

import argparse
import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.datasets import FITTED_CONVERSATIONS, Corpus, load_jsquad, load_locomo
from benchmarks.in_process import WORKSPACE, entries_of, questions_of
from counterfoil.adapters.local.index.embedded import EmbeddedIndex
from counterfoil.adapters.models.onnx_models import DEFAULT_MODEL, load_embedder
from counterfoil.domain.filters import Filter
from counterfoil.features.search.ranking import rank
from counterfoil.ports.index import DEFAULT_WEIGHTS, Index, Weights
from counterfoil.ports.models import Embedder

_SIGNALS = {
    "+ neighbours": ["neighbours"],
    "+ date": ["date", "exact_date"],
    "+ run": ["run"],
    "+ speaker (the default)": ["speaker"],
}


class Trial:
    def __init__(self, corpus: Corpus, index: Index, embedder: Embedder) -> None:
        index.upsert(entries_of(corpus, embedder))
        self._index = index
        self._selection = Filter(WORKSPACE, frozenset({corpus.name}))
        self._questions = list(zip(corpus.questions, questions_of(corpus, embedder), strict=True))

    def recalls(self, weights: Weights) -> list[float]:
        recalls = []
        for asked, question in self._questions:
            hits = rank(self._index, self._selection, question, limit=10, weights=weights)
            recalls.append(100 * asked.recall(hit.memory_id.partition("/")[2] for hit in hits))
        return recalls


def pipelines() -> Iterator[tuple[str, Weights]]:
    weights = replace(DEFAULT_WEIGHTS, neighbours=(0, 0, 0, 0), date=0, exact_date=0, run=0, speaker=0)
    yield "Meaning alone", replace(weights, keywords=0)
    yield "Keywords alone", replace(weights, meaning=0)
    yield "Keywords and meaning", weights
    for name, fields in _SIGNALS.items():
        weights = replace(weights, **{field: getattr(DEFAULT_WEIGHTS, field) for field in fields})
        yield name, weights


def as_one_run(corpus: Corpus) -> Corpus:
    """The worst case for the conversation signals: unrelated notes that happen to share a run."""
    shuffled = random.Random(0).sample(corpus.memories, len(corpus.memories))
    return Corpus(
        f"{corpus.name}-run", [replace(memory, run="all", speaker=None) for memory in shuffled], corpus.questions
    )


def row(name: str, weights: Weights, conversations: Sequence[Trial], documents: Sequence[Trial]) -> str:
    recalls = [trial.recalls(weights) for trial in conversations]
    groups = [recalls[:FITTED_CONVERSATIONS], recalls[FITTED_CONVERSATIONS:], recalls]
    groups += [[trial.recalls(weights)] for trial in documents]
    means = [fmean(recall for trial in group for recall in trial) for group in groups]
    return f"| {name} | {' | '.join(f'{mean:.1f}' for mean in means)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locomo", type=Path)
    parser.add_argument("jsquad", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    arguments = parser.parse_args()
    embedder = load_embedder(arguments.model)
    jsquad = load_jsquad(arguments.jsquad)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(EmbeddedIndex(Path(folder), embedder.name, embedder.dimensions)) as index,
    ):
        locomo = load_locomo(arguments.locomo)
        conversations = [Trial(corpus, index, embedder) for corpus in locomo]
        documents = [Trial(corpus, index, embedder) for corpus in (jsquad, as_one_run(jsquad), as_one_run(locomo[-1]))]
        print("| Signals | LoCoMo, fitted | Held out | All five | JSQuAD | JSQuAD, one run | Short notes, one run |")
        print("|---|---|---|---|---|---|---|")
        for name, weights in pipelines():
            print(row(name, weights, conversations, documents), flush=True)


if __name__ == "__main__":
    main()
