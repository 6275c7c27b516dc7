"""Audit memories, their earlier versions and their secondary index entries against their receipts."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

from counterfoil.common.iterables import chunks
from counterfoil.domain.memories import MemoryRecord, commitments_to, excerpt_of
from counterfoil.domain.receipts import Receipt
from counterfoil.features.admin.audit.log import intact
from counterfoil.features.admin.audit.report import Finding, Problem, Report
from counterfoil.ports.table import Item
from counterfoil.storage.audit import is_index_entry_of, is_memory_at, try_parse
from counterfoil.storage.store import Store

_ATTEMPTS = 20


def check_memory(store: Store, workspace_id: str, memory_id: str, known: Sequence[Receipt] = ()) -> list[Finding]:
    """Check one memory against its receipts, including `known` ones that its index may lack.

    A fault counts only if the memory did not change meanwhile.
    """
    earlier = None
    for _ in range(_ATTEMPTS):
        current = store.audit.memory_item(workspace_id, memory_id)
        receipts = [*known, *filter(None, map(intact, store.audit.receipt_items_of_memory(workspace_id, memory_id)))]
        fault = next(_faults(store, workspace_id, memory_id, current, receipts), None)
        if fault is None:
            return []
        if (current, fault) == earlier and store.audit.memory_item(workspace_id, memory_id) == current:
            return [Finding("memory", memory_id, *fault)]
        earlier = current, fault
    return [Finding("memory", memory_id, "altered", "It changed at every reading, and none matched its receipts.")]


def find_orphans(store: Store, reports: Mapping[str, Report]) -> None:
    """Report the memories and index entries that no receipt leads to, in one scan of the table."""
    only = next(iter(reports)) if len(reports) == 1 else None
    for items in chunks(store.memories.scan_items(only)):
        for item, parent in store.audit.with_parents(items):
            kind, workspace_id, memory_id = store.memories.describe_item(item)
            if not (report := reports.get(workspace_id)):
                continue
            if kind == "memory":
                report.memories += is_memory_at(item, workspace_id, memory_id)
                if not (receipt := intact(parent)) or receipt.body.get("memory_id") != memory_id:
                    report.add(check_memory(store, workspace_id, memory_id))
            elif (
                not is_index_entry_of(item, parent)
                # An entry changes with its memory, so one that outlasts a second reading was not just stale.
                and not is_index_entry_of(item, store.audit.memory_item(workspace_id, memory_id))
                and store.audit.is_unchanged(item)
            ):
                detail = f"A pointer in a list of kind {kind!r} leads to it, and does not belong there."
                report.add([Finding("memory", memory_id, "added", detail)])


def _faults(
    store: Store, workspace_id: str, memory_id: str, current: Item | None, receipts: Sequence[Receipt]
) -> Iterator[tuple[Problem, str]]:
    own = [receipt for receipt in receipts if receipt.body.get("memory_id") == memory_id]
    erased_through = max((receipt.body.get("erased_through", 0) for receipt in own), default=0)
    made = {receipt.body["version"]: receipt for receipt in own if {"version", "commitments"} <= receipt.body.keys()}
    latest = max(made, default=0)
    if current is None:
        if latest > erased_through:
            yield "dropped", f"It is gone, and no receipt erases version {latest}."
    elif not (memory := try_parse(MemoryRecord, current)) or not is_memory_at(current, memory.workspace_id, memory.id):
        yield "altered", "Its record cannot be read, or is another memory's."
    elif memory.version <= erased_through:
        yield "resurrected", f"Version {memory.version} is stored, though a receipt erased it."
    elif memory.version not in made:
        yield "altered" if made else "added", f"No receipt records version {memory.version}."
    elif memory.version < latest:
        revived = memory.lifecycle == "active" and made[latest].body["lifecycle"] != "active"
        detail = f"It is at version {memory.version}, and receipt {made[latest].id} made version {latest}."
        yield "resurrected" if revived else "rolled_back", detail
    elif memory.erased_through != erased_through:
        yield "altered", f"Its erased_through is {memory.erased_through}, and its receipts say {erased_through}."
    else:
        yield from _differences(store, memory, made[latest])
        yield from _check_reachable(store, memory)

    # The job that removes erased versions runs after their receipt, so those may still be there.
    expected = [version for version in made if erased_through < version < latest]
    seen = set()
    for version, item in store.audit.version_items(workspace_id, memory_id, after=erased_through):
        seen.add(version)
        if version is None or version not in made or not erased_through < version < latest:
            yield "added", f"No receipt records its item {item.key.sort!r}."
        elif not (kept := try_parse(MemoryRecord, item)) or kept.version != version:
            yield "altered", f"The record of version {version} cannot be read."
        else:
            yield from _differences(store, kept, made[version])
    for version in expected:
        if version not in seen:
            yield "dropped", f"Version {version} is gone, and no receipt erases it."


def _differences(store: Store, memory: MemoryRecord, receipt: Receipt) -> Iterator[tuple[Problem, str]]:
    body, committed = receipt.body, receipt.body["commitments"]
    try:
        made = commitments_to(memory)
    except ValueError:
        made = {}
    wrong = {name for name in made.keys() | committed.keys() if made.get(name) != committed.get(name)}
    raw = store.audit.content(memory)
    shown = excerpt_of(memory).removesuffix("…").encode()
    holds = {
        "content": raw is not None and hashlib.sha256(raw).hexdigest() == memory.content_hash and raw.startswith(shown),
        "namespace": memory.namespace_id in body["namespace_ids"],
        "lifecycle": memory.lifecycle == body["lifecycle"],
        "receipt": (memory.receipt_id, memory.receipt_hash) == (receipt.id, receipt.hash),
    }
    if wrong := wrong | {name for name, held in holds.items() if not held}:
        problem: Problem = "resurrected" if "lifecycle" in wrong and memory.lifecycle == "active" else "altered"
        yield problem, f"Version {memory.version} differs from receipt {receipt.id} in: {', '.join(sorted(wrong))}."


def _check_reachable(store: Store, memory: MemoryRecord) -> Iterator[tuple[Problem, str]]:
    missing, job = store.audit.missing_indexes_and_job(memory)
    if missing:
        yield "hidden", f"Pointers to it are missing: {', '.join(sorted(missing))}."
    if memory.status != "ready" and memory.version == 1 and job and job.stage == "done":
        yield "hidden", f"It is marked {memory.status}, though its job is done."
