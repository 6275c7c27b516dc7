"""Counts that rise inside transactions are split over shards, so that writers seldom meet on one item."""

import random
import threading

SHARDS = 16


class _Shard(threading.local):
    def __init__(self) -> None:
        self.number = random.randrange(SHARDS)


_shard = _Shard()


def own_shard() -> int:
    """One per thread, so that the additions of a batch merge into one action."""
    return _shard.number
