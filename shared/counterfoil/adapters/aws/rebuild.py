"""Rebuilds a stack's index. The stack does the work, and the operator's command queues it as the backlog drains."""

import time
from collections.abc import Callable

from counterfoil.adapters.aws.stacks import DeployedStack
from counterfoil.domain.errors import Unavailable
from counterfoil.features.ingest.rebuild import backlog, begin_rebuild, end_rebuild, queue_pages, unfinished_rebuild

# New memories queue behind these, and share Bedrock's quota with them.
_MAX_QUEUED = 1000
_MAX_FAILURES = 5
_PAUSE_SECONDS = 2


def reindex(stack: DeployedStack, report: Callable[[int], object]) -> None:
    """Queue every memory for indexing, or resume doing so, and wait. `report` is told how many are done."""
    backend = stack.backend
    stack.operate("check_model")
    stack.operate("create_index")
    rebuild = unfinished_rebuild(backend) or begin_rebuild(backend, from_nothing=False)

    def wait_until(max_backlog: int, queued: int) -> None:
        failure_limit = _MAX_FAILURES + max((task.failures for task in backlog(backend.store)), default=0)
        while True:
            left = backlog(backend.store)
            report(max(queued - len(left), 0))
            if len(left) <= max_backlog:
                return
            if min(task.failures for task in left) >= failure_limit:
                message = f"Indexing keeps failing. Run `counterfoil doctor --stack {stack.name}`, then this again."
                raise Unavailable("reindex_stuck", message)
            time.sleep(_PAUSE_SECONDS)

    queued = rebuild.queued
    for _, queued in queue_pages(backend, rebuild):
        wait_until(_MAX_QUEUED, queued)
    wait_until(0, queued)
    end_rebuild(backend.store)
