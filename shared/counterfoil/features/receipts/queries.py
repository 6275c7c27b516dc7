"""List and get receipts, and decide who may see which."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from counterfoil.domain.errors import NotFound
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Principal
from counterfoil.domain.receipts import Receipt
from counterfoil.domain.schemas import MAX_PAGE_BYTES, Label, Page, QueryParams, ResponseBody
from counterfoil.features.context import RequestContext
from counterfoil.storage.pagination import Cursor, decode_cursor, encode_cursor, paginate
from counterfoil.storage.receipts import ReceiptEntry


class ReceiptView(ResponseBody):
    id: str
    action: str
    hash: str = Field(description="The RFC 6962 leaf hash of the body's RFC 8785 JSON, in hex.")
    body: dict[str, Any]
    leaf_index: int | None = Field(description="Its place in the log. Null until it is sealed.")


class ReceiptsQuery(QueryParams):
    memory_id: Label | None = Field(default=None, description="Only the changes to this memory.")
    action: Label | None = Field(default=None, description="Such as `memory.write` or `memory.recall`.")
    namespace: Label | None = Field(default=None, description="An id or a name.")
    scope: Label | None = Field(default=None, description="Only the changes to memories that are in this scope.")
    limit: int = Field(default=50, ge=1, le=200)
    cursor: Cursor = None


def may_see(principal: Principal, receipt: Receipt) -> bool:
    """Check access. A key must reach all of a receipt's namespaces, since a search's receipt names hits from each."""
    if principal.key is None:
        return True
    if namespace_ids := receipt.body["namespace_ids"]:
        return all(namespace_id in principal.namespaces for namespace_id in namespace_ids)
    return "workspace.admin" in principal.key.scopes or receipt.body["actor"].get("app_id") == principal.key.id


def visible_receipt(ctx: RequestContext, receipt_id: str) -> Receipt:
    """Read a receipt that the caller may see, or raise `NotFound`."""
    receipt = ctx.store.receipts.get(ctx.workspace_id, receipt_id)
    if not receipt or not may_see(ctx.principal, receipt):
        raise no_such_receipt()
    return receipt


def receipt_in_scope(ctx: RequestContext, receipt_id: str, scope: str | None) -> Receipt:
    """Read a visible receipt within its memory's scope. One with no memory, or an erased one, has no scope."""
    receipt = visible_receipt(ctx, receipt_id)
    memory = _memories_of(ctx, [receipt]).get(receipt.id)
    if memory and (memory.scope is not None or memory.lifecycle != "redacted"):
        if scope not in (None, memory.scope):
            raise no_such_receipt()
        namespaces = ctx.principal.namespaces
        ctx.principal.require_scope(
            (namespaces[key] for key in receipt.body["namespace_ids"] if key in namespaces), scope
        )
    return receipt


def no_such_receipt() -> NotFound:
    return NotFound("not_found", "There is no such receipt.")


def get_receipt(ctx: RequestContext, receipt_id: str, scope: str | None) -> ReceiptView:
    return _views(ctx, [receipt_in_scope(ctx, receipt_id, scope)])[0]


def list_receipts(ctx: RequestContext, query: ReceiptsQuery) -> Page[ReceiptView]:
    """List the receipts that the caller may see, newest first."""
    named = ctx.principal.readable_namespaces([query.namespace] if query.namespace else None, query.scope)
    list_name = ctx.store.receipts.list_name(ctx.workspace_id, query.memory_id, query.action)
    matching: dict[str, Receipt] = {}

    def wanted(receipt: Receipt) -> bool:
        in_namespace = not query.namespace or named[0].id in receipt.body["namespace_ids"]
        return in_namespace and query.action in (None, "", receipt.action) and may_see(ctx.principal, receipt)

    def entries() -> Iterator[ReceiptEntry]:
        """Fill `matching` a batch ahead of the page."""
        after, step = decode_cursor(list_name, query.cursor), max(query.limit + 1, 50)
        for batch in ctx.store.receipts.scan(ctx.workspace_id, list_name, after=after, step=step):
            receipts = [entry.receipt for entry in batch if entry.receipt and wanted(entry.receipt)]
            if query.scope is not None:
                memories = _memories_of(ctx, receipts)
                receipts = [row for row in receipts if row.id in memories and memories[row.id].scope == query.scope]
            matching.update((receipt.id, receipt) for receipt in receipts)
            yield from batch

    page = paginate(list_name, entries(), query.limit, lambda entry: entry.receipt and matching.get(entry.receipt.id))
    rows = _within_page_bytes(page.data)
    cursor = page.next_cursor if len(rows) == len(page.data) else encode_cursor(list_name, rows[-1].id)
    return Page(data=_views(ctx, rows), next_cursor=cursor)


def _memories_of(ctx: RequestContext, receipts: Sequence[Receipt]) -> dict[str, MemoryRecord]:
    """Read the receipts' memories that are still stored, by receipt id."""
    about = {receipt.id: receipt.body["memory_id"] for receipt in receipts if receipt.body.get("memory_id")}
    memories = ctx.store.memories.get_many(ctx.workspace_id, about.values())
    return {receipt_id: memories[memory_id].record for receipt_id, memory_id in about.items() if memory_id in memories}


def _within_page_bytes(receipts: list[Receipt]) -> list[Receipt]:
    """Cut a page to the size limit. Receipts can be large: an export's lists every id of its page."""
    size = 0
    for count, receipt in enumerate(receipts):
        size += len(receipt.model_dump_json())
        if size > MAX_PAGE_BYTES:
            return receipts[:count]
    return receipts


def _views(ctx: RequestContext, receipts: Sequence[Receipt]) -> list[ReceiptView]:
    _, leaves = ctx.store.log.sealed_leaves(ctx.workspace_id, (receipt.hash for receipt in receipts))
    indexes = {receipt_hash: leaf.index for receipt_hash, leaf in leaves.items()}
    return [ReceiptView.model_validate(vars(row) | {"leaf_index": indexes.get(row.hash)}) for row in receipts]
