"""Recall@10 through the embedded index, and through a real OpenSearch node behind the Serverless proxy.

python -m benchmarks.opensearch_recall ../shared/data [--sets LoCoMo BEAM] [--every N]
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import fmean

from boto3 import Session

from benchmarks.cached_embedder import CachedEmbedder
from benchmarks.trials import index_corpora, load_corpora
from counterfoil.adapters.aws.opensearch.index import OpenSearchIndex
from counterfoil.adapters.local.index.embedded import EmbeddedIndex
from counterfoil.adapters.models.onnx_models import load_embedder
from counterfoil.features.search.ranking import FITTED
from testkit.aws.opensearch import opensearch
from testkit.aws.serverless import serverless


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=("LoCoMo", "BEAM"))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="ask only every Nth question")
    arguments = parser.parse_args()
    corpora, embedder = load_corpora(arguments.data), CachedEmbedder(load_embedder())
    print("| Set | Questions | Embedded | OpenSearch |\n|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(EmbeddedIndex(Path(folder), embedder.name, embedder.dimensions)) as embedded,
        opensearch() as node,
        serverless(node) as collection,
    ):
        session = Session("testing", "testing", region_name="us-east-1")
        remote = OpenSearchIndex(
            collection.url, embedder.name, embedder.dimensions, service="aoss", session=session, search_timeout=30
        )
        remote.ensure_index()
        for dataset in arguments.sets:
            for index in (embedded, remote):
                trials = index_corpora({dataset: corpora[dataset]}, index, embedder)
            collection.reveal()
            asked = [trial for trial in trials if not trial.is_off_topic][:: arguments.every]
            recalls = [100 * fmean(trial.recall(index, FITTED) for trial in asked) for index in (embedded, remote)]
            print(f"| {dataset} | {len(asked)} | {recalls[0]:.1f} | {recalls[1]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
