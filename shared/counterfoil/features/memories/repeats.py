"""Find the stored memory that a write repeats, and decide what the repeat changes in it."""

from datetime import timedelta
from typing import Any

from counterfoil.domain.drafts import MAX_METADATA_BYTES, Draft
from counterfoil.domain.duplicates import MERGED, differences, is_duplicate
from counterfoil.domain.errors import Conflict
from counterfoil.domain.ids import digest
from counterfoil.domain.memories import DOCUMENT_KEY, MemoryRecord, imported_from
from counterfoil.domain.schemas import compact_json
from counterfoil.features.context import RequestContext
from counterfoil.storage.repository import Stored

_SAME_MOMENT = timedelta(minutes=1)


class IdTaken(Conflict):
    def __init__(self) -> None:
        message = "Another memory has had this `memory_id`. Change that one with PATCH, or choose another id."
        super().__init__("memory_id_taken", message, field="memory_id")


def find_by_origin(ctx: RequestContext, draft: Draft, given: MemoryRecord) -> Stored[MemoryRecord] | None:
    """Read the memory that the draft's chat message or export row was stored as before."""
    if not draft.is_active:
        return None
    if draft.exported_from:
        return ctx.store.memories.get(ctx.workspace_id, draft.exported_from.id)
    location = (ctx.workspace_id, draft.namespace.id, draft.fields.scope)
    origins = dict.fromkeys(filter(None, (given.origin, draft.former_origin)))
    return next(filter(None, (ctx.store.memories.by_origin(*location, origin) for origin in origins)), None)


def find_by_own_id(ctx: RequestContext, draft: Draft, given: MemoryRecord) -> Stored[MemoryRecord] | None:
    """Read the memory with the draft's own id, if the draft repeats it. Raise `IdTaken` if another has had the id."""
    if not ctx.store.receipts.exists_for_memory(ctx.workspace_id, given.id):
        return None
    existing = ctx.store.memories.get(ctx.workspace_id, given.id)
    if existing and (held := existing.record).is_present(ctx.now()):
        # The write that it repeats may have been stored as superseded.
        is_as_written = held.lifecycle in ("active", given.lifecycle)
        is_in_place = (held.namespace_id, held.scope) == (given.namespace_id, given.scope)
        if is_as_written and is_in_place and not differences(given, held, draft.omitted):
            return existing
    raise IdTaken


def find_duplicate(
    ctx: RequestContext, draft: Draft, given: MemoryRecord, candidate_ids: list[str]
) -> Stored[MemoryRecord] | None:
    """Read the first candidate that holds all that the draft gives, and is live or as superseded as it would be."""
    duplicates = [
        candidate
        for candidate in ctx.store.memories.get_many(ctx.workspace_id, candidate_ids).values()
        if candidate.record.lifecycle in ("active", given.lifecycle)
        and candidate.record.is_present(ctx.now())
        and candidate.record.version >= given.version
        and is_duplicate(given, candidate.record, draft.omitted)
    ]
    erased_before = _erased_before(ctx, given) if duplicates else ""
    return next((duplicate for duplicate in duplicates if duplicate.record.position > erased_before), None)


def find_same_document(
    ctx: RequestContext, draft: Draft, given: MemoryRecord, candidate_ids: list[str]
) -> Stored[MemoryRecord] | None:
    """Read an earlier import of this unchanged file or page, where only one of the two has its document key."""
    if not (given.source in ("import:file", "import:url") and imported_from(given) and _has_no_own_key(given)):
        return None
    # Release 0.1 made the key from the name alone, and kept no fingerprints.
    name_key = DOCUMENT_KEY + digest((given.claimed_provenance or {}).get("filename"))
    for candidate in ctx.store.memories.get_many(ctx.workspace_id, candidate_ids).values():
        held = candidate.record
        is_unclaimed = not given.semantic_key or held.semantic_key in (None, name_key, given.semantic_key)
        alike = given.changed(semantic_key=held.semantic_key)
        alike = alike if held.dedup_key else alike.changed(fingerprints={})
        if (
            is_unclaimed
            and _has_no_own_key(held)
            and held.is_live(ctx.now())
            and is_duplicate(alike, held, draft.omitted)
        ):
            return candidate if held.position > _erased_before(ctx, given) else None
    return None


def is_latest(ctx: RequestContext, draft: Draft, held: MemoryRecord) -> bool:
    """Check whether saying a memory again would change nothing: none came after it, and its date would stay."""
    if "occurred_at" in draft.omitted and ctx.now() - held.occurred_at >= _SAME_MOMENT:
        return False
    newest = ctx.store.memories.ids_in(ctx.workspace_id, held.namespace_id, held.scope, descending=True, limit=1)
    return newest == [held.id]


def said_again(held: MemoryRecord, repeat: MemoryRecord) -> dict[str, Any]:
    """Return the values that give a memory the place and time of its repeat."""
    values = {"position": repeat.position, "first_position": held.job_id}
    return values if held.is_dated else values | {"occurred_at": repeat.occurred_at, "said_at": repeat.occurred_at}


def resent_changes(ctx: RequestContext, draft: Draft, given: MemoryRecord, held: MemoryRecord) -> set[str]:
    """Name the fields in which a message or row differs from when it was last sent. Edits since then are not undone."""
    version = draft.exported_from.version if draft.exported_from else held.sent_version or 1
    names = _resent_differences(draft, given, held)
    if names and (sent := ctx.store.memories.get_version(held, version)):
        names &= _resent_differences(draft, given, sent)
    if held.is_present(ctx.now()):
        return names
    if "content" in names:
        message = "The message with this id is deleted, so its new text was not stored. Restore it, or use a new id."
        raise Conflict("message_deleted", message, memory_id=held.id)
    return set()


def resent_values(given: MemoryRecord, held: MemoryRecord, names: set[str]) -> dict[str, Any]:
    """Return the values of the version that takes these fields from a message or row, all but its text."""
    values = {name: getattr(given, name) for name in names - {"content"}}
    for name in names.intersection(MERGED):
        merged = {**(getattr(held, name) or {}), **values[name]}
        if len(compact_json(merged).encode()) <= MAX_METADATA_BYTES:
            values[name] = merged
    if "content" in names:
        values |= {"speaker": given.speaker, "sent_version": held.version + 1}
    kept = {name: each for name, each in held.fingerprints.items() if name not in names}
    return values | {"fingerprints": kept | {name: each for name, each in given.fingerprints.items() if name in names}}


def _has_no_own_key(memory: MemoryRecord) -> bool:
    return memory.semantic_key is None or memory.semantic_key.startswith(DOCUMENT_KEY)


def _resent_differences(draft: Draft, given: MemoryRecord, held: MemoryRecord) -> set[str]:
    names = differences(given, held, draft.omitted)
    if held.is_chat_message and "content" not in names and given.occurred_at > held.occurred_at:
        # A later window's own time says nothing about a message that was there before it.
        names.discard("occurred_at")
    # Sending it again as a test must not hide the real one.
    return names - {"playground"} if given.playground else names


def _erased_before(ctx: RequestContext, memory: MemoryRecord) -> str:
    """Return the position below which a running erasure will remove the memories of this one's scope, if any."""
    if memory.scope is None:
        return ""
    running_ids = [task.subject["erasure_id"] for task in ctx.store.outbox.of_workspace(ctx.workspace_id, "erasure")]
    running = (erasure.record for erasure in ctx.store.erasures.get_many(ctx.workspace_id, running_ids))
    return max(
        (each.id for each in running if each.scope == memory.scope and memory.namespace_id in each.namespace_ids),
        default="",
    )
