"""Checks a memory, its earlier versions and its pointers against its receipts."""

import hashlib
from collections.abc import Iterator, Sequence

from counterfoil.domain.memories import JobRecord, MemoryRecord, commitments_to, excerpt_of
from counterfoil.domain.receipts import Receipt
from counterfoil.features.admin.audit.findings import Finding, Harm, readable
from counterfoil.features.admin.audit.receipts import intact
from counterfoil.features.context import Services
from counterfoil.ports.table import Item
from counterfoil.storage.memories import pointers_to
from counterfoil.storage.repository import scan_partition

_ATTEMPTS = 20


def check_memory(services: Services, workspace_id: str, memory_id: str, known: Sequence[Receipt] = ()) -> list[Finding]:
    """`known` are receipts of its that its list may lack. A fault counts only if the memory held still meanwhile."""
    table, key = services.table, MemoryRecord.key_for(workspace_id, memory_id)
    earlier = None
    for _ in range(_ATTEMPTS):
        current = table.get(key)
        listed = scan_partition(table, Receipt.memory_partition(workspace_id, memory_id))
        items = table.get_many(Receipt.key_for(workspace_id, entry.key.sort) for entry in listed)
        receipts = [*known, *filter(None, map(intact, items.values()))]
        fault = next(_faults(services, workspace_id, memory_id, current, receipts), None)
        if fault is None:
            return []
        if (current, fault) == earlier and table.get(key) == current:
            return [Finding("memory", memory_id, *fault)]
        earlier = current, fault
    return [Finding("memory", memory_id, "altered", "It changed at every reading, and none matched its receipts.")]


def _faults(
    services: Services, workspace_id: str, memory_id: str, current: Item | None, receipts: Sequence[Receipt]
) -> Iterator[tuple[Harm, str]]:
    bodies = [receipt for receipt in receipts if receipt.body.get("memory_id") == memory_id]
    erased_through = max((receipt.body.get("erased_through", 0) for receipt in bodies), default=0)
    made = {each.body["version"]: each for each in bodies if {"version", "commitments"} <= each.body.keys()}
    latest = max(made, default=0)
    if current is None:
        if latest > erased_through:
            yield "dropped", f"It is gone, and no receipt erases version {latest}."
    elif not (memory := readable(MemoryRecord, current)) or memory.key != current.key:
        yield "altered", "Its record cannot be read, or is another memory's."
    elif memory.version <= erased_through:
        yield "resurrected", f"Version {memory.version} is stored, though a receipt erased it."
    elif memory.version not in made:
        yield "altered" if made else "added", f"No receipt records version {memory.version}."
    elif memory.version < latest:
        revived = memory.lifecycle == "active" and made[latest].body["lifecycle"] != "active"
        detail = f"It is at version {memory.version}, and receipt {made[latest].id} made version {latest}."
        yield "resurrected" if revived else "rolled_back", detail
    else:
        yield from _differences(services, memory, made[latest])
        yield from _hiding(services, memory)

    # The job that removes erased versions runs after their receipt, so those may still be there.
    expected = {MemoryRecord.version_key(workspace_id, memory_id, n): n for n in made if erased_through < n < latest}
    last_erased = MemoryRecord.version_key(workspace_id, memory_id, erased_through)
    for item in scan_partition(services.table, last_erased.partition, after=last_erased.sort):
        if (version := expected.pop(item.key, None)) is None:
            yield "added", f"No receipt records its item {item.key.sort!r}."
        elif not (kept := readable(MemoryRecord, item)) or kept.version != version:
            yield "altered", f"The record of version {version} cannot be read."
        else:
            yield from _differences(services, kept, made[version])
    for version in expected.values():
        yield "dropped", f"Version {version} is gone, and no receipt erases it."


def _differences(services: Services, memory: MemoryRecord, receipt: Receipt) -> Iterator[tuple[Harm, str]]:
    body, committed = receipt.body, receipt.body["commitments"]
    try:
        made = commitments_to(memory)
    except ValueError:
        made = {}
    wrong = {name for name in made.keys() | committed.keys() if made.get(name) != committed.get(name)}
    raw = services.blobs.get(memory.content_blob) if memory.content_blob else (memory.content or "").encode()
    shown = excerpt_of(memory).removesuffix("…").encode()
    holds = {
        "content": raw is not None and hashlib.sha256(raw).hexdigest() == memory.content_hash and raw.startswith(shown),
        "namespace": memory.namespace_id in body["namespace_ids"],
        "lifecycle": memory.lifecycle == body["lifecycle"],
        "receipt": (memory.receipt_id, memory.receipt_hash) == (receipt.id, receipt.hash),
    }
    if wrong := wrong | {name for name, held in holds.items() if not held}:
        harm: Harm = "resurrected" if "lifecycle" in wrong and memory.lifecycle == "active" else "altered"
        yield harm, f"Version {memory.version} differs from receipt {receipt.id} in: {', '.join(sorted(wrong))}."


def _hiding(services: Services, memory: MemoryRecord) -> Iterator[tuple[Harm, str]]:
    pointers, job_key = pointers_to(memory), JobRecord.key_for(memory.workspace_id, memory.job_id)
    held = services.table.get_many([*pointers, job_key])
    if lost := {key.partition.partition("#")[0] for key in pointers if key not in held or held[key].body != memory.id}:
        yield "hidden", f"Pointers to it are missing: {', '.join(sorted(lost))}."
    job = readable(JobRecord, held.get(job_key))
    if memory.status != "ready" and memory.version == 1 and job and job.stage == "done":
        yield "hidden", f"It is marked {memory.status}, though its job is done."
