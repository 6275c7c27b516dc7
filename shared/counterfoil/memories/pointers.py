"""The items that lead to a memory. Each holds its id, and all follow from the memory's fields."""

from counterfoil.ids import digest
from counterfoil.memories.records import MemoryRecord
from counterfoil.storage.items import Expect, Key


def listing(workspace_id: str, namespace_id: str, scope: str | None = None, *, retired: bool = False) -> str:
    """Memories by position: the active ones, or else those superseded, deleted or redacted."""
    whole = f"{'retired' if retired else 'active'}#{workspace_id}#{namespace_id}"
    return whole if scope is None else f"{whole}#{digest(workspace_id, scope)}"


def deleted_listing(workspace_id: str) -> str:
    """Memories that can still be restored, in the order of their deletion."""
    return f"deleted#{workspace_id}"


def run_listing(workspace_id: str, run: str) -> str:
    return f"run#{workspace_id}#{run}"


def twins(workspace_id: str, namespace_id: str, scope: str | None, path: str | None, content_hash: str) -> str:
    """The active memories that are duplicates of one another."""
    return f"twins#{workspace_id}#{digest(namespace_id, scope, path, content_hash)}"


def semantic_key(workspace_id: str, namespace_id: str, scope: str | None, key: str) -> Key:
    return Key(f"semantic#{workspace_id}#{digest(namespace_id, scope, key)}", "holder")


def origin_key(workspace_id: str, namespace_id: str, scope: str | None, origin: str) -> Key:
    return Key(f"origin#{workspace_id}#{digest(namespace_id, scope, origin)}", "holder")


def pointers_to(memory: MemoryRecord | None) -> dict[Key, Expect]:
    """Each pointer's key, with `ABSENT` for those that only one memory may hold."""
    if memory is None:
        return {}
    home = (memory.workspace_id, memory.namespace_id)
    retired = memory.lifecycle != "active"
    lists = {listing(*home, retired=retired), listing(*home, memory.scope, retired=retired)}
    if memory.run and not retired:
        lists.add(run_listing(memory.workspace_id, memory.run))
    pointers = {Key(partition, memory.position): Expect.ANYTHING for partition in lists}
    if memory.deleted_at:
        deleted = f"{memory.deleted_at.isoformat(timespec='microseconds')}#{memory.position}"
        pointers[Key(deleted_listing(memory.workspace_id), deleted)] = Expect.ANYTHING
    if memory.origin is not None and (memory.is_chat_message or not retired):
        pointers[origin_key(*home, memory.scope, memory.origin)] = Expect.ABSENT
    if retired:
        return pointers
    # Two adds that both found no twin both claim `first`, so only one of them commits.
    place = "#first" if memory.first_of_twins else memory.position
    pointers[Key(twins(*home, memory.scope, memory.path, memory.content_hash), place)] = Expect.ABSENT
    if memory.semantic_key is not None:
        pointers[semantic_key(*home, memory.scope, memory.semantic_key)] = Expect.ABSENT
    return pointers
