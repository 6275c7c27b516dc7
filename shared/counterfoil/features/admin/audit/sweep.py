"""Finds memories and pointers that no receipt leads to, in one scan of the table."""

from collections.abc import Mapping

from counterfoil.common.iterables import chunks
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.receipts import Receipt
from counterfoil.features.admin.audit.findings import Finding, Report, readable
from counterfoil.features.admin.audit.memories import check_memory
from counterfoil.features.admin.audit.receipts import intact
from counterfoil.features.context import Services
from counterfoil.ports.table import Item, Key, Table
from counterfoil.storage.memories import pointers_to

_KINDS = ("memory", "active", "retired", "run", "twins", "semantic", "origin")


def sweep(services: Services, reports: Mapping[str, Report]) -> None:
    only = f"{next(iter(reports))}#" if len(reports) == 1 else ""
    for items in chunks(services.table.scan([f"{kind}#{only}" for kind in _KINDS])):
        warrants = {item.key: _warrant_of(item) for item in items}
        held = services.table.get_many(set(warrants.values()))
        for item in items:
            kind, workspace_id, memory_id = _parts(item)
            if not (report := reports.get(workspace_id)):
                continue
            warrant = held.get(warrants[item.key])
            if kind == "memory":
                report.memories += item.key == MemoryRecord.key_for(workspace_id, memory_id)
                if not (receipt := intact(warrant)) or receipt.body.get("memory_id") != memory_id:
                    report.note(check_memory(services, workspace_id, memory_id))
            elif not _leads_to(item, warrant) and _is_stray(services.table, item):
                detail = f"A pointer in a list of kind {kind!r} leads to it, and does not belong there."
                report.note([Finding("memory", memory_id, "added", detail)])


def _parts(item: Item) -> tuple[str, str, str]:
    kind, _, rest = item.key.partition.partition("#")
    workspace_id, _, memory_id = rest.partition("#")
    return kind, workspace_id, memory_id if kind == "memory" else item.body


def _warrant_of(item: Item) -> Key:
    """What accounts for an item: a version's receipt, or a pointer's memory."""
    kind, workspace_id, memory_id = _parts(item)
    if kind != "memory":
        return MemoryRecord.key_for(workspace_id, memory_id)
    memory = readable(MemoryRecord, item)
    return Receipt.key_for(workspace_id, memory.receipt_id if memory else "")


def _leads_to(pointer: Item, memory: Item | None) -> bool:
    return pointer.key in pointers_to(readable(MemoryRecord, memory))


def _is_stray(table: Table, pointer: Item) -> bool:
    """A pointer changes with its memory, so one that outlasts a second reading of the memory was not just stale."""
    return not _leads_to(pointer, table.get(_warrant_of(pointer))) and table.get(pointer.key) == pointer
