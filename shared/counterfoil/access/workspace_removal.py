"""Deleting a workspace and all that it holds. Its own record goes last, so a run that is cut short can be repeated."""

from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase

from counterfoil.access.records import WORKSPACE_DIRECTORY, Workspace
from counterfoil.memories.records import MemoryRecord
from counterfoil.ports import Table
from counterfoil.services import Services
from counterfoil.storage.items import MAX_TRANSACTION_ACTIONS, Delete, Item, Key, Write
from counterfoil.storage.records import load
from counterfoil.storage.tasks import Task, kind_of, new_task
from counterfoil.storage.transactions import retrying

_BLOB_FOLDERS = ("memories", "approvals", "uploads")
# These take out of the index whatever the table no longer holds, so they are left to run.
_TASKS_LEFT = ("ingest", "purge", "scrub", "unindex")


def delete_workspace(services: Services, workspace_id: str) -> int:
    """Returns how many memories it held."""
    table = services.table
    own_keys = (Workspace.key_for(workspace_id), Key(WORKSPACE_DIRECTORY, workspace_id))

    def close() -> None:
        if found := load(table, Workspace, own_keys[0]):
            table.transact([found.update(standing="deleting")])

    retrying(close)
    memories, found_any = 0, True
    # Requests and tasks that were under way may write behind the scan, so it repeats until it finds nothing.
    while found_any:
        keys, found_any = (key for key in _keys_of(table, workspace_id) if key not in own_keys), False
        while some := list(islice(keys, MAX_TRANSACTION_ACTIONS - 1)):
            memories += _delete(services, workspace_id, some)
            found_any = True
    for folder in _BLOB_FOLDERS:
        services.blobs.delete_folder(f"{folder}/{workspace_id}")
    table.transact([Delete(key) for key in own_keys])
    table.scrub()
    return memories


def _keys_of(table: Table, workspace_id: str) -> Iterator[Key]:
    """Goes by the id in each key and not by a list of partitions, so that no feature's items can be forgotten."""

    def belongs(item: Item) -> bool:
        if kind := kind_of(item.key):
            return kind not in _TASKS_LEFT and Task.of(item).workspace_id == workspace_id
        return item.key.partition.split("#")[1:2] == [workspace_id] or (
            item.key.partition.startswith("email#") and item.key.sort == workspace_id
        )

    return (item.key for item in table.scan(ascii_lowercase) if belongs(item))


def _delete(services: Services, workspace_id: str, keys: list[Key]) -> int:
    possible_ids = {key: key.partition.rpartition("#")[2] for key in keys}
    memory_ids = [each for key, each in possible_ids.items() if key == MemoryRecord.key_for(workspace_id, each)]
    writes: list[Write] = [Delete(key) for key in keys]
    if memory_ids:
        writes.append(new_task("unindex", workspace_id, services.now(), memory_ids=" ".join(memory_ids)).put())
    services.table.transact(writes)
    return len(memory_ids)
