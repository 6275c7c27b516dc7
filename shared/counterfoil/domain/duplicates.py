"""Compare two memories: a write is a duplicate only if the stored memory holds everything that the write gave."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from counterfoil.domain.ids import digest
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.schemas import compact_json

# These decide who sees a memory and for how long, so leaving one out says something too.
_EXACT = ("path", "playground", "bucket", "team_id", "memory_type", "semantic_key", "expires_at")
_IF_GIVEN = ("source", "logic_path", "speaker", "importance", "confidence", "occurred_at")
MERGED = ("metadata", "claimed_provenance")
"""The fields that are compared key by key."""


def differences(given: MemoryRecord, held: MemoryRecord, omitted: Collection[str]) -> set[str]:
    """Name the fields of `given` that `held` lacks. `omitted` names those where `given` has only a default."""
    compared = [*_EXACT, *(name for name in _IF_GIVEN if name not in omitted and getattr(given, name) is not None)]
    names = {name for name in compared if getattr(given, name) != getattr(held, name)}
    names |= {name for name in MERGED if not _contains(getattr(held, name), getattr(given, name))}
    if _contains(held.provenance.model_dump(), given.claimed_provenance):
        # An import claims the provenance that its row really had.
        names.discard("claimed_provenance")
    if given.content_hash != held.content_hash:
        names.add("content")
    return names | {name for name, sent in given.fingerprints.items() if held.fingerprints.get(name) != sent}


def is_duplicate(given: MemoryRecord, held: MemoryRecord, omitted: Collection[str]) -> bool:
    """Check whether `held`, in the same namespace and scope, can stand for `given` without any loss."""
    return (
        not differences(given, held, omitted)
        and given.fingerprints.get("content") == held.fingerprints.get("content")
        # What is said without a date holds now, which a memory of another date does not say.
        and not ("occurred_at" in omitted and held.is_dated)
        and given.provenance.run_id == held.provenance.run_id
        and given.provenance.agent_id in (None, held.provenance.agent_id)
    )


def dedup_key_of(memory: MemoryRecord) -> str:
    """Hash what sets a memory apart from others with its text, so that an exact repeat finds it among any number."""
    names = {*_EXACT, *_IF_GIVEN, *MERGED, "fingerprints"} - (set() if memory.is_dated else {"occurred_at"})
    fields = compact_json(memory.model_dump(mode="json", include=names))
    return digest(fields, memory.provenance.run_id, memory.provenance.agent_id)


def stays_live(holder: MemoryRecord, claimant: MemoryRecord, now: datetime) -> bool:
    """Check whether a semantic key's holder keeps it against a memory that was given a date, by having a later one."""
    return (
        holder.is_live(now) and holder.occurred_at > claimant.occurred_at and holder.playground <= claimant.playground
    )


def _contains(held: Mapping[str, Any] | None, given: Mapping[str, Any] | None) -> bool:
    # Compared as JSON, since to Python `True` equals `1`.
    shared = {key: value for key, value in (held or {}).items() if key in (given or {})}
    return compact_json(shared) == compact_json(given or {})
