"""A workspace's namespaces, kept in memory for as long as the table says that they have not changed."""

from collections.abc import Mapping
from functools import lru_cache

from counterfoil.access.records import Namespace, partition_of
from counterfoil.ports import Table
from counterfoil.storage.items import Add, Item, Key
from counterfoil.storage.records import walk

Catalog = Mapping[str, Namespace]
"""By id."""


class _Kept:
    """One edition only, since each can take megabytes. It is replaced whole, so threads need no lock."""

    copy: tuple[int | None, Catalog] = None, {}


def edition_key(workspace_id: str) -> Key:
    return Key(partition_of(workspace_id), "namespace-edition")


def catalog_changed(workspace_id: str) -> Add:
    """Belongs in every transaction that writes a namespace."""
    return Add(edition_key(workspace_id), {"edition": 1})


def catalog_at(table: Table, workspace_id: str, edition: Item | None) -> Catalog:
    """`edition` is the item at `edition_key`, which a request reads together with its credential."""
    wanted = edition.counts["edition"] if edition else 0
    kept = _kept(table, workspace_id)  # type: ignore[arg-type]
    held, catalog = kept.copy
    if held != wanted:
        items = walk(table, partition_of(workspace_id), prefix="namespace#", step=1000)
        catalog = {namespace.id: namespace for namespace in map(Namespace.of, items)}
        kept.copy = wanted, catalog
    return catalog


def read_catalog(table: Table, workspace_id: str) -> Catalog:
    return catalog_at(table, workspace_id, table.get(edition_key(workspace_id)))


@lru_cache(maxsize=256)
def _kept(table: Table, workspace_id: str) -> _Kept:
    return _Kept()
