"""Listing and getting receipts, and who may see which."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from counterfoil.common.iterables import chunks
from counterfoil.domain.errors import NotFound
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Principal
from counterfoil.domain.receipts import Receipt
from counterfoil.domain.schemas import MAX_PAGE_BYTES, Label, Page, QueryParams, ResponseBody
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.receipts.log import sealed_leaves
from counterfoil.ports.table import Item
from counterfoil.storage.pagination import Cursor, decode_cursor, encode_cursor, paginate
from counterfoil.storage.repository import load, load_many, scan_partition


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
    """A key must reach every namespace of a receipt, since a search's receipt names hits from all of them."""
    if principal.key is None:
        return True
    if namespace_ids := receipt.body["namespace_ids"]:
        return all(each in principal.namespaces for each in namespace_ids)
    return "workspace.admin" in principal.key.scopes or receipt.body["actor"].get("app_id") == principal.key.id


def visible_receipt(ctx: RequestContext, receipt_id: str) -> Receipt:
    found = load(ctx.services.table, Receipt, Receipt.key_for(ctx.workspace_id, receipt_id))
    if not found or not may_see(ctx.principal, found.record):
        raise no_such_receipt()
    return found.record


def receipt_in_scope(ctx: RequestContext, receipt_id: str, scope: str | None) -> Receipt:
    """A receipt keeps to its memory's scope. One with no memory, or an erased one, has no scope that can be read."""
    receipt = visible_receipt(ctx, receipt_id)
    memory = _memories_of(ctx, [receipt]).get(receipt.id)
    if memory and (memory.scope is not None or memory.lifecycle != "redacted"):
        if scope not in (None, memory.scope):
            raise no_such_receipt()
        namespace_ids = [each for each in receipt.body["namespace_ids"] if each in ctx.principal.namespaces]
        ctx.principal.require_scope((ctx.principal.namespaces[each] for each in namespace_ids), scope)
    return receipt


def no_such_receipt() -> NotFound:
    return NotFound("not_found", "There is no such receipt.")


def get_receipt(ctx: RequestContext, receipt_id: str, scope: str | None) -> ReceiptView:
    return _views(ctx, [receipt_in_scope(ctx, receipt_id, scope)])[0]


def list_receipts(ctx: RequestContext, query: ReceiptsQuery) -> Page[ReceiptView]:
    named = ctx.principal.readable_namespaces([query.namespace] if query.namespace else None, query.scope)
    workspace_id = ctx.workspace_id
    if query.memory_id:
        listing = Receipt.memory_partition(workspace_id, query.memory_id)
    elif query.action:
        listing = Receipt.action_partition(workspace_id, query.action)
    else:
        listing = Receipt.partition_of(workspace_id)
    matching: dict[str, Receipt] = {}

    def wanted(receipt: Receipt) -> bool:
        in_namespace = not query.namespace or named[0].id in receipt.body["namespace_ids"]
        return in_namespace and query.action in (None, "", receipt.action) and may_see(ctx.principal, receipt)

    def entries() -> Iterator[Item]:
        """Fills `matching` a step ahead of the page."""
        step = max(query.limit + 1, 50)
        items = scan_partition(
            ctx.services.table, listing, after=decode_cursor(listing, query.cursor), descending=True, step=step
        )
        for some in chunks(items, step):
            receipts = list(filter(wanted, _receipts_at(ctx.services, workspace_id, some)))
            if query.scope is not None:
                memories = _memories_of(ctx, receipts)
                receipts = [each for each in receipts if each.id in memories and memories[each.id].scope == query.scope]
            matching.update((receipt.id, receipt) for receipt in receipts)
            yield from some

    page = paginate(listing, entries(), query.limit, lambda item: matching.get(item.key.sort))
    rows = _within_page_bytes(page.data)
    cursor = page.next_cursor if len(rows) == len(page.data) else encode_cursor(listing, rows[-1].id)
    return Page(data=_views(ctx, rows), next_cursor=cursor)


def _receipts_at(services: Services, workspace_id: str, entries: Sequence[Item]) -> list[Receipt]:
    if entries[0].key.partition == Receipt.partition_of(workspace_id):
        return list(map(Receipt.of, entries))
    keys = [Receipt.key_for(workspace_id, entry.key.sort) for entry in entries]
    return [found.record for found in load_many(services.table, Receipt, keys).values()]


def _memories_of(ctx: RequestContext, receipts: Sequence[Receipt]) -> dict[str, MemoryRecord]:
    """By receipt id, for the receipts whose memory is still stored."""
    about = {receipt.id: receipt.body["memory_id"] for receipt in receipts if receipt.body.get("memory_id")}
    found = ctx.store.memories.get_many(ctx.workspace_id, about.values())
    return {receipt_id: found[memory_id].record for receipt_id, memory_id in about.items() if memory_id in found}


def _within_page_bytes(receipts: list[Receipt]) -> list[Receipt]:
    """An export's receipt lists every id of its page."""
    size = 0
    for place, receipt in enumerate(receipts):
        size += len(receipt.model_dump_json())
        if size > MAX_PAGE_BYTES:
            return receipts[:place]
    return receipts


def _views(ctx: RequestContext, receipts: Sequence[Receipt]) -> list[ReceiptView]:
    _, leaves = sealed_leaves(ctx.services.table, ctx.workspace_id, (receipt.hash for receipt in receipts))
    places = {receipt_hash: leaf.index for receipt_hash, leaf in leaves.items()}
    return [ReceiptView.model_validate(vars(each) | {"leaf_index": places.get(each.hash)}) for each in receipts]
