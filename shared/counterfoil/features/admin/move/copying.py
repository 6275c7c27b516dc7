"""Makes one backend's items and blobs of a workspace the same as another's."""

from collections.abc import Iterator
from functools import partial

from counterfoil.common.iterables import chunks
from counterfoil.features.context import Services
from counterfoil.ports.table import Add, Delete, Item, Put, Table, Write
from counterfoil.storage.outbox import kind_of
from counterfoil.storage.unit_of_work import commit_groups
from counterfoil.storage.workspace_contents import blob_folders, items_of, own_keys


def copy_items(source: Table, target: Table, workspace_id: str) -> int:
    """Returns how many differed. When none did, the source has held still since the pass before."""
    differing = 0
    for items in chunks(_copied(source, workspace_id)):
        held = target.get_many(item.key for item in items)
        writes = [_write_of(item, held.get(item.key)) for item in items if item != held.get(item.key)]
        commit_groups(target, [[write] for write in writes])
        differing += len(writes)
    for items in chunks(_copied(target, workspace_id)):
        kept = source.get_many(item.key for item in items)
        gone = [Delete(item.key) for item in items if item.key not in kept]
        commit_groups(target, [[write] for write in gone])
        differing += len(gone)
    return differing


def copy_blobs(source: Services, target: Services, workspace_id: str) -> None:
    def copy(name: str) -> None:
        if (data := source.blobs.get(name)) is not None:
            target.blobs.put(name, data)

    for folder in blob_folders(workspace_id):
        for names in chunks(source.blobs.names(folder)):
            target.gather(*(partial(copy, name) for name in names))


def _copied(table: Table, workspace_id: str) -> Iterator[Item]:
    """Each backend keeps its own record of the workspace, its own outbox, and its own rate counters."""
    for item in items_of(table, workspace_id):
        if not (item.key in own_keys(workspace_id) or kind_of(item.key) or item.key.partition.startswith("rate#")):
            yield item


def _write_of(item: Item, held: Item | None) -> Write:
    if not item.counts:
        return Put(item.key, item.body, discard_after=item.discard_after, revision=item.revision)
    had = held.counts if held else {}
    return Add(item.key, {name: count - had.get(name, 0) for name, count in item.counts.items()}, item.discard_after)
