"""How the time of a proof grows with the log.

python -m benchmarks.proofs [--large 1000000]

Both logs are built by the sealer, each in a data folder of its own. The receipts that are proved are real, and spread
evenly through the log. The other leaves are hashes with no receipt behind them, since a proof reads no other receipt.
"""

import random
import statistics
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.served import milliseconds
from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.domain.ids import ordered_id
from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import new_receipt
from counterfoil.features.receipts.bundles import Bundle, verify_bundle
from counterfoil.features.receipts.log import prove_consistency, run_seal_tasks, verifier_key_of
from counterfoil.features.receipts.proofs import bundle_of
from counterfoil.storage.outbox import Task
from counterfoil.storage.receipts import ReceiptRepository

WORKSPACE = "benchmark"
SMALL = PROVED = 1000


class Log:
    def __init__(self, backend: LocalBackend, size: int) -> None:
        self.backend, self.size = backend, size
        self.receipt_ids = [self._grow(size * n // PROVED, size * (n + 1) // PROVED) for n in range(PROVED)]

    def bundle(self, number: int) -> Bundle:
        """All that the bundle route does once it knows its caller."""
        receipt = self.backend.store.receipts.get(WORKSPACE, self.receipt_ids[number])
        assert receipt
        return bundle_of(self.backend.store, receipt)

    def consistency(self, number: int) -> list[str]:
        return prove_consistency(self.backend.store, WORKSPACE, 1 + self.size * number // PROVED, self.size)

    def _grow(self, start: int, end: int) -> str:
        now = self.backend.now()
        receipt = new_receipt("memory.recall", WORKSPACE, Provenance(), now, [])
        self.backend.table.transact(ReceiptRepository.create(receipt))
        # Filler hashes cover the range of real ones, in order, which makes them quicker to store.
        leaves = {f"{index * 2**256 // self.size:064x}": ordered_id() for index in range(start + 1, end)}
        tasks = [
            Task(kind="seal", id=receipt_id, workspace_id=WORKSPACE, due_at=now, subject={"hash": leaf})
            for leaf, receipt_id in (leaves | {receipt.hash: receipt.id}).items()
        ]
        run_seal_tasks(self.backend, tasks)
        return receipt.id


def main(large: Annotated[int, typer.Option(min=SMALL)] = 1_000_000) -> None:
    order = random.Random(0).sample(range(PROVED), PROVED)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as backends:
        logs = [
            Log(backends.enter_context(closing(LocalBackend(Path(folder, name)))), size)
            for name, size in (("small", SMALL), ("large", large))
        ]
        for kind in ("bundle", "consistency"):
            # The two logs take turns, so that a busy moment slows both alike.
            pairs = [[milliseconds(getattr(log, kind), [number])[0] for log in logs] for number in order]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            print(f"Median {kind}: {few:.3f} ms at {SMALL:,}, {many:.3f} ms at {large:,}: {many / few:.2f} times")
        for log in logs:
            key, bundles = verifier_key_of(log.backend, WORKSPACE), list(map(log.bundle, order))
            held = sum(verify_bundle(bundle, key).verified for bundle in bundles)
            longest = max(len(bundle.proof) for bundle in bundles)
            print(f"At {log.size:,}, {held} of {PROVED} bundles verify, and the longest proof has {longest} hashes")


if __name__ == "__main__":
    typer.run(main)
