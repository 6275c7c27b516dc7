"""Repositories of memories, their texts, their ingest jobs and the pending index."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, islice
from typing import Any

from counterfoil.domain.errors import NotFound, Unavailable
from counterfoil.domain.ids import derived_id, digest, is_uuid, random_id
from counterfoil.domain.memories import (
    MemoryRecord,
    content_hash_of,
    open_due_time,
    shorten,
)
from counterfoil.domain.principal import Principal
from counterfoil.ports.table import Add, Delete, Expect, Item, Key, Table, Write
from counterfoil.storage.outbox import Task, new_task
from counterfoil.storage.repository import Repository, Stored, load, load_many, own_shard, scan_partition

COMMITTED_WITHIN = timedelta(minutes=15)
"""Far longer than a request takes from writing its blob to committing."""
# Even if every character needs six bytes in JSON, this leaves an item room for its metadata.
_MAX_INLINE_BYTES = 16_384


class MemoryRepository(Repository[MemoryRecord]):
    """Memories, their earlier versions and texts, and the secondary indexes that lead to them."""

    record_type = MemoryRecord

    @staticmethod
    def key(workspace_id: str, memory_id: str) -> Key:
        return Key(f"memory#{workspace_id}#{memory_id}", "current")

    @classmethod
    def version_key(cls, workspace_id: str, memory_id: str, version: int) -> Key:
        return Key(cls.key(workspace_id, memory_id).partition, f"version#{version:010}")

    def key_of(self, memory: MemoryRecord) -> Key:
        return self.key(memory.workspace_id, memory.id)

    def get(self, workspace_id: str, memory_id: str) -> Stored[MemoryRecord] | None:
        return self._get(self.key(workspace_id, memory_id))

    def get_many(self, workspace_id: str, memory_ids: Iterable[str]) -> dict[str, Stored[MemoryRecord]]:
        """Read the memories that exist, by id, in the order asked."""
        found = self._get_many(self.key(workspace_id, memory_id) for memory_id in memory_ids)
        return {each.record.id: each for each in found}

    def get_for(self, principal: Principal, memory_id: str, scope: str | None) -> Stored[MemoryRecord]:
        """Read a memory of any lifecycle that is in the principal's namespaces, and in `scope` if one is given."""
        found = self.get(principal.workspace.id, memory_id)
        if (
            not found
            or found.record.namespace_id not in principal.namespaces
            or scope not in (None, found.record.scope)
        ):
            raise no_such_memory()
        principal.require_scope([principal.namespaces[found.record.namespace_id]], scope)
        return found

    def get_present_for(self, principal: Principal, memory_id: str, scope: str | None) -> Stored[MemoryRecord]:
        """Read a memory as `get_for` does, unless it has been forgotten or has expired."""
        found = self.get_for(principal, memory_id, scope)
        if not found.record.is_present(self._backend.now()):
            raise no_such_memory()
        return found

    def get_version(self, memory: MemoryRecord, version: int) -> MemoryRecord | None:
        """Read the memory as it was at this version, unless that has been purged."""
        if version == memory.version:
            return memory
        kept = self._get(self.version_key(memory.workspace_id, memory.id, version))
        return kept.record if kept else None

    def earlier_versions(
        self, workspace_id: str, memory_id: str, *, after: int | None = None, descending: bool = False, step: int = 200
    ) -> Iterator[Stored[MemoryRecord]]:
        """Read the versions that have been replaced, starting past version number `after`."""
        start = None if after is None else self.version_key(workspace_id, memory_id, after).sort
        partition = self.key(workspace_id, memory_id).partition
        return self._scan(partition, prefix="version#", after=start, descending=descending, step=step)

    def by_semantic_key(
        self, workspace_id: str, namespace_id: str, scope: str | None, key: str
    ) -> Stored[MemoryRecord] | None:
        """Read the active memory that holds this semantic key."""
        return self._holder(workspace_id, semantic_key(workspace_id, namespace_id, scope, key))

    def ids_in(
        self,
        workspace_id: str,
        namespace_id: str,
        scope: str | None = None,
        *,
        retired: bool = False,
        after: str | None = None,
        descending: bool = False,
        limit: int,
    ) -> list[str]:
        """List the ids of active memories by position, or with `retired` of superseded, deleted and redacted ones."""
        partition = listing(workspace_id, namespace_id, scope, retired=retired)
        return [entry.body for entry in self._table.query(partition, after=after, descending=descending, limit=limit)]

    def scan(
        self,
        workspace_id: str,
        namespace_ids: Iterable[str],
        scope: str | None = None,
        *,
        retired: bool = False,
        after: str | None = None,
        descending: bool = False,
        step: int,
    ) -> Iterator[MemoryRecord]:
        """Read the memories that `ids_in` lists, merged by position, `step` at a time as they are consumed."""

        def start(namespace_id: str) -> Iterator[Item]:
            partition = listing(workspace_id, namespace_id, scope, retired=retired)
            items = scan_partition(self._table, partition, after=after, descending=descending, step=step)
            return chain(list(islice(items, 1)), items)

        lists = self._backend.gather(*(partial(start, namespace_id) for namespace_id in namespace_ids))
        entries = heapq.merge(*lists, key=lambda item: item.key.sort, reverse=descending)
        while memory_ids := [entry.body for entry in islice(entries, step)]:
            yield from (each.record for each in self.get_many(workspace_id, memory_ids).values())

    def count(self, workspace_id: str, namespace_id: str, *, retired: bool = False) -> int:
        """Count the memories that `ids_in` lists, by reading every id."""
        return sum(
            1 for _ in scan_partition(self._table, listing(workspace_id, namespace_id, retired=retired), step=1000)
        )

    def active_counts(self, workspace_id: str) -> Counter[str]:
        """Read how many active memories each namespace holds, by namespace id."""
        return live_counts(self._table, workspace_id)

    def previous_in_run(self, memory: MemoryRecord, limit: int) -> list[str]:
        """List the ids of the memories just before this one in its run, nearest first."""
        if memory.run is None:
            return []
        run = run_listing(memory.workspace_id, memory.run)
        return [entry.body for entry in self._table.query(run, after=memory.position, descending=True, limit=limit)]

    def text(self, memory: MemoryRecord) -> str:
        """Read a memory's whole text, from its item or from its blob."""
        if memory.content_blob is None:
            return memory.content or ""
        raw = self._backend.blobs.get(memory.content_blob)
        if raw is None:
            raise Unavailable("storage_unavailable", f"The text of memory {memory.id} is missing from the blob store.")
        return raw.decode()

    def texts(self, memories: Sequence[MemoryRecord]) -> list[str]:
        large = [memory for memory in memories if memory.content_blob]
        fetched = iter(self._backend.gather(*(partial(self.text, memory) for memory in large)))
        return [next(fetched) if memory.content_blob else self.text(memory) for memory in memories]

    def store_text(self, workspace_id: str, memory_id: str, content: str) -> dict[str, Any]:
        """Return the record's fields for this text. A large one is written to a blob now, ahead of the transaction."""
        raw = content.encode()
        blob = f"{blob_folder(workspace_id, memory_id)}/text-{random_id()}" if len(raw) > _MAX_INLINE_BYTES else None
        if blob:
            # The task goes first, so that the blob is deleted even if the memory is never committed.
            due_at = self._backend.now() + COMMITTED_WITHIN
            self._table.transact([new_task("stray_text", workspace_id, due_at, memory_id=memory_id, blob=blob).put()])
            self._backend.blobs.put(blob, raw)
        return {
            "content": None if blob else content,
            "content_blob": blob,
            "excerpt": shorten(content) if blob else None,
            "content_bytes": len(raw),
            "content_hash": content_hash_of(content),
        }

    def _holder(self, workspace_id: str, key: Key) -> Stored[MemoryRecord] | None:
        entry = self._table.get(key)
        holder = entry and self.get(workspace_id, entry.body)
        # It may have given the key up between the two reads.
        return holder if holder and key in pointers_to(holder.record) else None


def no_such_memory() -> NotFound:
    return NotFound("not_found", "There is no memory with that id.")


def blob_folder(workspace_id: str, memory_id: str) -> str:
    """Holds every blob that comes from this memory, so that one delete erases them."""
    # A caller's own ids may differ only in case, which some file systems ignore.
    name = memory_id if is_uuid(memory_id) else f"own-{digest(memory_id)}"
    return f"memories/{workspace_id}/{name}"


def retention_task(workspace_id: str, due_at: datetime) -> Task:
    """Erases deleted memories whose time is up, and plans the next. Commit one when `retention_days` changes."""
    return new_task("retention", workspace_id, due_at)


def _expiry_task(memory: MemoryRecord | None) -> Task | None:
    if memory is None or memory.expires_at is None or memory.is_forgotten:
        return None
    # Workspaces share the outbox, and two of them may give a memory the same id.
    task_id = derived_id("expiry", memory.workspace_id, memory.id)
    return new_task("expiry", memory.workspace_id, memory.expires_at, memory_id=memory.id).changed(id=task_id)


def retiming(old: MemoryRecord | None, new: MemoryRecord | None) -> list[Write]:
    had, has = _expiry_task(old), _expiry_task(new)
    writes: list[Write] = []
    if had and had != has:
        writes.append(Delete(had.key))
    if has and had != has:
        writes.append(has.put())
    if new and new.deleted_at and not (old and old.deleted_at):
        writes.append(retention_task(new.workspace_id, new.deleted_at).put())
    return writes


def due_writes(old: MemoryRecord | None, new: MemoryRecord) -> list[Write]:
    """The task for an earlier due time stays, and finds nothing to do."""
    due_at = open_due_time(new)
    if due_at is None or due_at == open_due_time(old):
        return []
    task = new_task("reminder", new.workspace_id, max(due_at, new.updated_at), memory_id=new.id, due=due_at.isoformat())
    # With a fixed id, a reminder that comes back to this due time replaces its task, and is announced once.
    return [task.changed(id=derived_id("reminder", new.workspace_id, new.id)).put()]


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
    backend = (memory.workspace_id, memory.namespace_id)
    retired = memory.lifecycle != "active"
    lists = {listing(*backend, retired=retired), listing(*backend, memory.scope, retired=retired)}
    if memory.run and not retired:
        lists.add(run_listing(memory.workspace_id, memory.run))
    pointers = {Key(partition, memory.position): Expect.ANYTHING for partition in lists}
    if memory.deleted_at:
        deleted = f"{memory.deleted_at.isoformat(timespec='microseconds')}#{memory.position}"
        pointers[Key(deleted_listing(memory.workspace_id), deleted)] = Expect.ANYTHING
    if memory.origin is not None and (memory.is_chat_message or not retired):
        pointers[origin_key(*backend, memory.scope, memory.origin)] = Expect.ABSENT
    if retired:
        return pointers
    # Two adds that both found no twin both claim `first`, so only one of them commits.
    place = "#first" if memory.first_of_twins else memory.position
    pointers[Key(twins(*backend, memory.scope, memory.path, memory.content_hash), place)] = Expect.ABSENT
    if memory.semantic_key is not None:
        pointers[semantic_key(*backend, memory.scope, memory.semantic_key)] = Expect.ABSENT
    return pointers


def load_memory(table: Table, workspace_id: str, memory_id: str) -> Stored[MemoryRecord] | None:
    return load(table, MemoryRecord, MemoryRecord.key_for(workspace_id, memory_id))


def load_version(table: Table, memory: MemoryRecord, version: int) -> MemoryRecord | None:
    """The memory as it was at this version, unless that has been purged."""
    if version == memory.version:
        return memory
    kept = load(table, MemoryRecord, MemoryRecord.version_key(memory.workspace_id, memory.id, version))
    return kept.record if kept else None


def load_memories(table: Table, workspace_id: str, memory_ids: Iterable[str]) -> dict[str, Stored[MemoryRecord]]:
    """Those that exist, by id, in the order asked."""
    keys = {memory_id: MemoryRecord.key_for(workspace_id, memory_id) for memory_id in memory_ids}
    found = load_many(table, MemoryRecord, keys.values())
    return {memory_id: found[key] for memory_id, key in keys.items() if key in found}


def count_partition(workspace_id: str) -> str:
    return f"count#{workspace_id}"


def count_in(workspace_id: str, namespace_id: str, amount: int) -> Add:
    return Add(Key(count_partition(workspace_id), f"{namespace_id}#{own_shard()}"), {"memories": amount})


def live_counts(table: Table, workspace_id: str) -> Counter[str]:
    """By namespace id."""
    counts: Counter[str] = Counter()
    for item in scan_partition(table, count_partition(workspace_id), step=1000):
        counts[item.key.sort.partition("#")[0]] += item.counts["memories"]
    return counts


def last_activity(table: Table, workspace_id: str, namespace_id: str) -> datetime | None:
    """When the namespace's newest active memory was last written."""
    newest = table.query(listing(workspace_id, namespace_id), descending=True, limit=1)
    memory = load_memory(table, workspace_id, newest[0].body) if newest else None
    return memory.record.updated_at if memory else None
