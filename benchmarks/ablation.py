"""What each ranking signal is worth: recall@10 on every set, with each signal dropped in turn.

python -m benchmarks.ablation ../shared/data
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean

from benchmarks.cached_embedder import CachedEmbedder
from benchmarks.trials import Trial, index_corpora, load_corpora
from counterfoil.adapters.local.index.embedded import EmbeddedIndex
from counterfoil.adapters.models.onnx_models import DEFAULT_MODEL, load_embedder
from counterfoil.features.search.ranking import FITTED, Model
from counterfoil.ports.index import Index, Weights


def models() -> Iterator[tuple[str, Model]]:
    yield "All signals", FITTED
    for name in Weights._fields:
        yield f"Without `{name}`", FITTED._replace(signals=FITTED.signals._replace(**{name: 0.0}))


def row(name: str, model: Model, groups: Sequence[Sequence[Trial]], index: Index) -> str:
    means = [fmean(trial.recall(index, model) for trial in group) for group in groups]
    return f"| {name} | {' | '.join(f'{100 * mean:.1f}' for mean in means)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--sets", nargs="+", default=("LoCoMo", "BEAM", "JSQuAD", "Scenarios"))
    arguments = parser.parse_args()
    embedder = CachedEmbedder(load_embedder(arguments.model))
    corpora = {name: group for name, group in load_corpora(arguments.data).items() if name in arguments.sets}
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(EmbeddedIndex(Path(folder), embedder.name, embedder.dimensions)) as index,
    ):
        groups: dict[str, list[Trial]] = {}
        for trial in index_corpora(corpora, index, embedder):
            if not trial.is_off_topic:
                groups.setdefault(trial.dataset + ", held out" * trial.held_out, []).append(trial)
        print(f"| Signals | {' | '.join(groups)} |\n|---|{'---|' * len(groups)}")
        for name, model in models():
            print(row(name, model, list(groups.values()), index), flush=True)


if __name__ == "__main__":
    main()
