"""All that a backend stores of one workspace, outside the index."""

from collections.abc import Iterator
from string import ascii_lowercase

from counterfoil.domain.identity import WORKSPACE_DIRECTORY, WorkspaceRecord
from counterfoil.ports.table import Item, Key, Table
from counterfoil.storage.outbox import Task, kind_of


def own_keys(workspace_id: str) -> tuple[Key, Key]:
    """Its record, and its line in the operator's directory."""
    return WorkspaceRecord.key_for(workspace_id), Key(WORKSPACE_DIRECTORY, workspace_id)


def blob_folders(workspace_id: str) -> list[str]:
    return [f"{folder}/{workspace_id}" for folder in ("memories", "approvals", "uploads")]


def items_of(table: Table, workspace_id: str) -> Iterator[Item]:
    """Goes by the id in each key and not by a list of partitions, so that no feature's items can be forgotten."""

    def belongs(item: Item) -> bool:
        if kind_of(item.key):
            return Task.of(item).workspace_id == workspace_id
        return item.key.partition.split("#")[1:2] == [workspace_id] or (
            item.key.partition.startswith("email#") and item.key.sort == workspace_id
        )

    return filter(belongs, table.scan(ascii_lowercase))
