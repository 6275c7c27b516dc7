"""A memory's versions, oldest first, each with the receipt of the change that made it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import Field

from counterfoil.domain.drafts import ScopeQuery
from counterfoil.domain.memories import VERSION_PREFIX, MemoryRecord
from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import Receipt
from counterfoil.domain.schemas import MAX_PAGE_BYTES, Page
from counterfoil.features.context import RequestContext
from counterfoil.features.memories.schemas import Memory
from counterfoil.ports.table import Table
from counterfoil.storage.pagination import Cursor, decode_cursor, encode_cursor
from counterfoil.storage.repository import load_many, scan_partition


class HistoryQuery(ScopeQuery):
    cursor: Cursor = None
    limit: int = Field(default=100, ge=1, le=100)


class MemoryVersion(Memory):
    action: str = Field(description="That of its receipt, such as `memory.update`.")
    actor: Provenance = Field(description="Who made this version. All null for an expiry.")
    reason: str | None
    reason_metadata: dict[str, Any] | None
    supersedes: str | None = Field(description="The memory whose `semantic_key` it last took over.")


class MemoryHistory(Page[MemoryVersion]):
    pass


def history_of(ctx: RequestContext, memory_id: str, query: HistoryQuery) -> MemoryHistory:
    """A deleted memory has its history until it is erased. A redacted one has only its tombstone."""
    memory = ctx.store.memories.get_for(ctx.principal, memory_id, query.scope).record
    reached = decode_cursor(memory_id, query.cursor)
    versions = list(islice(_versions(ctx.services.table, memory, reached, query.limit), query.limit))
    receipt_keys = [Receipt.key_for(memory.workspace_id, each.receipt_id) for each in versions]
    receipts = load_many(ctx.services.table, Receipt, receipt_keys)
    rows: list[MemoryVersion] = []
    size = 0
    for version, key in zip(versions, receipt_keys, strict=True):
        body = receipts[key].record.body
        shown = {"content": ctx.store.memories.text(version), "action": body["action"], "actor": body["actor"]}
        row = MemoryVersion.model_validate(vars(version) | shown)
        size += len(row.model_dump_json().encode())
        if rows and size > MAX_PAGE_BYTES:
            break
        rows.append(row)
    if not rows or rows[-1].version == memory.version:
        return MemoryHistory(data=rows)
    return MemoryHistory(data=rows, next_cursor=encode_cursor(memory_id, _place(memory, rows[-1].version)))


def _versions(table: Table, memory: MemoryRecord, reached: str | None, step: int) -> Iterator[MemoryRecord]:
    after = max(reached or "", _place(memory, memory.erased_through))
    earlier = scan_partition(table, memory.key.partition, prefix=VERSION_PREFIX, after=after, step=step)
    # It may have been changed again since it was read.
    yield from (each for each in map(MemoryRecord.of, earlier) if each.version < memory.version)
    yield memory


def _place(memory: MemoryRecord, version: int) -> str:
    return MemoryRecord.version_key(memory.workspace_id, memory.id, version).sort
