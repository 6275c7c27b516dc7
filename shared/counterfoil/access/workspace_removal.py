"""Deleting a workspace and all that it holds. Its own record goes last, so a run that is cut short can be repeated."""

from collections.abc import Iterator

from counterfoil.access.records import Workspace
from counterfoil.access.workspace_contents import blob_folders, items_of, own_keys
from counterfoil.grouping import chunks
from counterfoil.memories.records import MemoryRecord
from counterfoil.ports import Table
from counterfoil.services import Services
from counterfoil.storage.items import MAX_TRANSACTION_ACTIONS, Delete, Key, Write
from counterfoil.storage.records import load
from counterfoil.storage.tasks import kind_of, new_task
from counterfoil.storage.transactions import retrying

INDEX_TASKS = ("ingest", "purge", "scrub", "unindex")
"""These take out of the index whatever the table no longer holds, so they are left to run."""


def delete_workspace(services: Services, workspace_id: str) -> int:
    """Returns how many memories it held."""
    table = services.table

    def close() -> None:
        if found := load(table, Workspace, Workspace.key_for(workspace_id)):
            table.transact([found.update(standing="deleting")])

    retrying(close)
    memories, found_any = 0, True
    # Requests and tasks that were under way may write behind the scan, so it repeats until it finds nothing.
    while found_any:
        keys, found_any = _keys_to_delete(table, workspace_id), False
        for some in chunks(keys, MAX_TRANSACTION_ACTIONS - 1):
            memories += _delete(services, workspace_id, some)
            found_any = True
    for folder in blob_folders(workspace_id):
        services.blobs.delete_folder(folder)
    table.transact([Delete(key) for key in own_keys(workspace_id)])
    table.scrub()
    return memories


def _keys_to_delete(table: Table, workspace_id: str) -> Iterator[Key]:
    keys = (item.key for item in items_of(table, workspace_id))
    return (key for key in keys if key not in own_keys(workspace_id) and kind_of(key) not in INDEX_TASKS)


def _delete(services: Services, workspace_id: str, keys: list[Key]) -> int:
    possible_ids = {key: key.partition.rpartition("#")[2] for key in keys}
    memory_ids = [each for key, each in possible_ids.items() if key == MemoryRecord.key_for(workspace_id, each)]
    writes: list[Write] = [Delete(key) for key in keys]
    if memory_ids:
        writes.append(new_task("unindex", workspace_id, services.now(), memory_ids=" ".join(memory_ids)).put())
    services.table.transact(writes)
    return len(memory_ids)
