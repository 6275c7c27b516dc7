"""What every kind of search shares: the fields of its question, and the receipt that it leaves."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.memories.fields import Text
from counterfoil.memories.records import MemoryRecord
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import commitments, new_receipt, new_salt
from counterfoil.search.selecting.selection import Selection
from counterfoil.services import Services
from counterfoil.shapes import Instant
from counterfoil.timing import timed

QueryText = Annotated[Text, Field(min_length=1, max_length=2000)]
ReferenceTime = Annotated[Instant | None, Field(description='What "last week" is counted from.')]
AsOf = Annotated[Instant | None, Field(description="Searches the versions that were active at this time.")]
Rerank = Annotated[bool | None, Field(description="Left out, true if the server has a reranker.")]


class Recorded(NamedTuple):
    receipt_id: str
    query_salt: str


def record_recall(
    services: Services,
    caller: Caller,
    selection: Selection,
    query: str,
    scope: str | None,
    returned: Sequence[MemoryRecord],
    **facts: Any,
) -> Recorded:
    """Every search calls this before it answers."""
    caller.rates.charge(searches=1)
    with timed("receipts"):
        salt = new_salt()
        receipt = new_receipt(
            "memory.recall",
            caller.workspace.id,
            caller.provenance,
            services.now(),
            selection.namespace_ids,
            commitments=commitments(salt, query=query, scope=scope, run_id=caller.run_id),
            hits=[{"memory_id": memory.id, "version": memory.version} for memory in returned],
            **facts,
        )
        writes = receipt.writes()
    commit_recorded(services, writes, outage_code="recall_receipt_unavailable")
    return Recorded(receipt.id, salt)
