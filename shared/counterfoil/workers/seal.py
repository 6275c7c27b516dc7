"""Seals receipts into their workspace's log."""

from counterfoil.receipts.sealing import seal
from counterfoil.workers import Worker, by_workspace

# Every search leaves a receipt. With a rest, many share one signature and two commits.
WORKER = Worker(seal, by_workspace, rest_seconds=0.5)
