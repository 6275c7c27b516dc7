"""`make bench`: Counterfoil beside mem0, in one run and with one model."""
