"""Keep an erased chat message or export row from being stored again when it is sent again."""

from collections.abc import Iterable, Sequence
from functools import partial

from counterfoil.domain.drafts import Draft
from counterfoil.domain.errors import Conflict, CounterfoilError
from counterfoil.features.context import RequestContext


class ErasedBefore(Conflict):
    def __init__(self) -> None:
        message = "What had this id has been erased, and stays so. To store it anyway, send it with another id."
        super().__init__("memory_erased", message)


def refuse_erased(ctx: RequestContext, drafts: Sequence[Draft | CounterfoilError]) -> list[Draft | CounterfoilError]:
    """Replace each draft whose message or row has been erased with an error."""
    erased = ctx.store.erased_sources.among(ctx.workspace_id, [draft for draft in drafts if isinstance(draft, Draft)])
    return [ErasedBefore() if any(draft is each for each in erased) else draft for draft in drafts]


def erased_memory_ids(ctx: RequestContext, memory_ids: Iterable[str]) -> set[str]:
    """Return those of these ids whose receipts show an erasure. A scope's erasure lets the scope start afresh."""

    def was_erased(memory_id: str) -> bool:
        list_name = ctx.store.receipts.list_name(ctx.workspace_id, memory_id)
        batches = ctx.store.receipts.scan(ctx.workspace_id, list_name, after=None, step=5)
        receipts = (entry.receipt for batch in batches for entry in batch if entry.receipt)
        last = next((receipt.body for receipt in receipts if receipt.action == "memory.delete"), {})
        return "erased_through" in last and "erasure_id" not in last

    wanted = list(memory_ids)
    verdicts = ctx.services.gather(*(partial(was_erased, memory_id) for memory_id in wanted))
    return {memory_id for memory_id, is_erased in zip(wanted, verdicts, strict=True) if is_erased}
