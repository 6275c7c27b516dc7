"""Removes what erased memories have left in every store."""

from counterfoil.memories.removal.purging import purge
from counterfoil.workers import Worker, all_together

WORKER = Worker(purge, all_together)
