"""LoCoMo recall@10 through the embedded index, and through a real OpenSearch node behind the Serverless proxy.

python -m benchmarks.opensearch_recall LOCOMO.json
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import fmean

from boto3 import Session

from benchmarks.ablation import Trial
from benchmarks.datasets import load_locomo
from counterfoil.adapters.aws.opensearch.index import OpenSearchIndex
from counterfoil.adapters.local.index.embedded import EmbeddedIndex
from counterfoil.adapters.models.onnx_models import load_embedder
from counterfoil.ports.index import DEFAULT_WEIGHTS
from testkit.aws.opensearch import opensearch
from testkit.aws.serverless import serverless


def report(name: str, trials: list[Trial]) -> None:
    recalls = [recall for trial in trials for recall in trial.recalls(DEFAULT_WEIGHTS)]
    print(f"| {name} | {len(recalls)} | {fmean(recalls):.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locomo", type=Path)
    parser.add_argument("--conversations", type=int, help="Only the first so many.")
    arguments = parser.parse_args()
    corpora, embedder = load_locomo(arguments.locomo)[: arguments.conversations], load_embedder()
    print("| Index | Questions | Recall@10 |\n|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(EmbeddedIndex(Path(folder), embedder.name, embedder.dimensions)) as embedded,
    ):
        report("Embedded", [Trial(corpus, embedded, embedder) for corpus in corpora])
    with opensearch() as node, serverless(node) as collection:
        session = Session("testing", "testing", region_name="us-east-1")
        remote = OpenSearchIndex(
            collection.url, embedder.name, embedder.dimensions, service="aoss", session=session, search_timeout=30
        )
        remote.ensure_index()
        trials = [Trial(corpus, remote, embedder) for corpus in corpora]
        collection.reveal()
        report("OpenSearch", trials)


if __name__ == "__main__":
    main()
