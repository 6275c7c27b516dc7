"""The measures of `benchmarks.quality` on the chats, under the English model and two others."""

from collections.abc import Mapping, Sequence

from benchmarks import quality
from benchmarks.compare.report import Report
from benchmarks.datasets import Corpus
from counterfoil.adapters.models import NO_PREFIXES, Prefixes
from counterfoil.adapters.models.named_models import ENGLISH, MULTILINGUAL

_SETS = ("LoCoMo", "BEAM", "Scenarios")
_EMBEDDERS = {
    "`english`": (ENGLISH.repository, NO_PREFIXES),
    "`multilingual`": (MULTILINGUAL.repository, NO_PREFIXES),
    "e5-small-v2": ("intfloat/e5-small-v2", Prefixes("query: ", "passage: ")),
}


def measure(corpora: dict[str, list[Corpus]], report: Report) -> None:
    by_embedder = {}
    for name, model in _EMBEDDERS.items():
        with quality.serving(*model) as server:
            by_embedder[name] = {dataset: quality.measure(server, corpora, dataset) for dataset in _SETS}
    write(by_embedder, report)


def write(by_embedder: Mapping[str, Mapping[str, quality.Results]], report: Report) -> None:
    """Write every measure under the first embedder, and the empty packs and recall under each."""

    def by_set(*measures: str) -> list[list[str]]:
        return [[name, *(_cell(sets[each], measures) for each in _SETS)] for name, sets in by_embedder.items()]

    first = next(iter(by_embedder.values()))
    report.table("quality", quality.HEADING, [row for each in _SETS for row in quality.rows(each, first[each])])
    report.table("empty packs", ["", *_SETS], by_set("empty pack, off-topic", "empty pack, answerable"))
    report.table("models", ["", *_SETS], by_set("recall@10"))


def _cell(results: quality.Results, measures: Sequence[str]) -> str:
    parts = (results.get(name, ([], [])) for name in measures)
    return " / ".join(quality.percent(fitted + held_out) for fitted, held_out in parts)
