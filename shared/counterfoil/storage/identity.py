"""Repositories of workspaces, namespaces, members, keys, sessions and agents."""

from collections.abc import Iterator
from functools import lru_cache

from counterfoil.domain.identity import (
    WORKSPACE_DIRECTORY,
    AgentRecord,
    ApiKeyRecord,
    MemberRecord,
    NamespaceRecord,
    SessionToken,
    WorkspaceRecord,
    workspace_partition,
)
from counterfoil.domain.ids import digest
from counterfoil.domain.principal import Catalog
from counterfoil.ports.table import Add, Delete, Expect, Item, Key, Put, Table, Write
from counterfoil.storage.repository import Repository, Stored, scan_partition


class WorkspaceRepository(Repository[WorkspaceRecord]):
    record_type = WorkspaceRecord

    @staticmethod
    def key(workspace_id: str) -> Key:
        return Key(workspace_partition(workspace_id), "settings")

    @staticmethod
    def directory_key(workspace_id: str) -> Key:
        """Return the key of the empty item by which the operator lists workspaces."""
        return Key(WORKSPACE_DIRECTORY, workspace_id)

    def key_of(self, workspace: WorkspaceRecord) -> Key:
        return self.key(workspace.id)

    def get(self, workspace_id: str) -> Stored[WorkspaceRecord] | None:
        return self._get(self.key(workspace_id))

    def ids(self) -> list[str]:
        return [item.key.sort for item in scan_partition(self._table, WORKSPACE_DIRECTORY)]

    def all(self) -> list[WorkspaceRecord]:
        """Read every workspace, oldest first."""
        found = self._get_many(map(self.key, self.ids()))
        return sorted((each.record for each in found), key=lambda workspace: workspace.created_at)

    def is_empty(self) -> bool:
        return not self._table.query(WORKSPACE_DIRECTORY, limit=1)

    def create(self, workspace: WorkspaceRecord) -> list[Write]:
        return [self.put(workspace, Expect.ABSENT), Put(self.directory_key(workspace.id))]


class NamespaceRepository(Repository[NamespaceRecord]):
    record_type = NamespaceRecord

    @staticmethod
    def key(workspace_id: str, namespace_id: str) -> Key:
        return Key(workspace_partition(workspace_id), f"namespace#{namespace_id}")

    def key_of(self, record: NamespaceRecord) -> Key:
        return self.key(record.workspace_id, record.id)

    def get(self, workspace_id: str, namespace_id: str) -> Stored[NamespaceRecord] | None:
        return self._get(self.key(workspace_id, namespace_id))

    def catalog(self, workspace_id: str) -> Catalog:
        """Read every namespace of a workspace, from this process's cache while that is current."""
        return read_catalog(self._table, workspace_id)

    def create(self, namespace: NamespaceRecord) -> list[Write]:
        """Store a namespace. The transaction fails if its name is taken."""
        name = Put(self._name_key(namespace), expect=Expect.ABSENT)
        return [self.put(namespace, Expect.ABSENT), name, catalog_changed(namespace.workspace_id)]

    def update(self, before: Stored[NamespaceRecord], after: NamespaceRecord) -> list[Write]:
        writes: list[Write] = [before.replace(after), catalog_changed(after.workspace_id)]
        if after.name != before.record.name:
            writes += [Delete(self._name_key(before.record)), Put(self._name_key(after), expect=Expect.ABSENT)]
        return writes

    def delete(self, found: Stored[NamespaceRecord]) -> list[Write]:
        return [found.delete(), Delete(self._name_key(found.record)), catalog_changed(found.record.workspace_id)]

    @staticmethod
    def _name_key(namespace: NamespaceRecord) -> Key:
        return Key(workspace_partition(namespace.workspace_id), f"namespace-name#{namespace.name}")


class MemberRepository(Repository[MemberRecord]):
    record_type = MemberRecord

    @staticmethod
    def key(workspace_id: str, member_id: str) -> Key:
        return Key(workspace_partition(workspace_id), f"member#{member_id}")

    def key_of(self, record: MemberRecord) -> Key:
        return self.key(record.workspace_id, record.id)

    def get(self, workspace_id: str, member_id: str) -> Stored[MemberRecord] | None:
        return self._get(self.key(workspace_id, member_id))

    def scan(self, workspace_id: str, after: str | None = None) -> Iterator[Stored[MemberRecord]]:
        return self._scan(workspace_partition(workspace_id), prefix="member#", after=after, step=1000)

    def create(self, member: MemberRecord) -> list[Write]:
        """Store a member. The transaction fails if the workspace has one with this address."""
        return [self.put(member, Expect.ABSENT), Put(self._email_key(member), member.id, Expect.ABSENT)]

    @staticmethod
    def _email_key(member: MemberRecord) -> Key:
        return Key(f"email#{digest(member.email)}", member.workspace_id)


class SessionRepository(Repository[SessionToken]):
    record_type = SessionToken

    @staticmethod
    def key(workspace_id: str, token_id: str) -> Key:
        return Key(workspace_partition(workspace_id), f"pass#{token_id}")

    def key_of(self, record: SessionToken) -> Key:
        return self.key(record.workspace_id, record.id)

    def get(self, workspace_id: str, token_id: str) -> Stored[SessionToken] | None:
        return self._get(self.key(workspace_id, token_id))

    def create(self, record: SessionToken) -> Put:
        return self.put(record, Expect.ABSENT)


class ApiKeyRepository(Repository[ApiKeyRecord]):
    record_type = ApiKeyRecord

    @staticmethod
    def key(workspace_id: str, key_id: str) -> Key:
        return Key(workspace_partition(workspace_id), f"key#{key_id}")

    def key_of(self, record: ApiKeyRecord) -> Key:
        return self.key(record.workspace_id, record.id)

    def get(self, workspace_id: str, key_id: str) -> Stored[ApiKeyRecord] | None:
        return self._get(self.key(workspace_id, key_id))

    def scan(self, workspace_id: str, after: str | None = None) -> Iterator[Stored[ApiKeyRecord]]:
        return self._scan(workspace_partition(workspace_id), prefix="key#", after=after, step=1000)

    def create(self, record: ApiKeyRecord) -> Put:
        return self.put(record, Expect.ABSENT)


class AgentRepository(Repository[AgentRecord]):
    record_type = AgentRecord

    @staticmethod
    def key(workspace_id: str, agent_id: str) -> Key:
        return Key(workspace_partition(workspace_id), f"agent#{agent_id}")

    def key_of(self, record: AgentRecord) -> Key:
        return self.key(record.workspace_id, record.id)

    def get(self, workspace_id: str, agent_id: str) -> Stored[AgentRecord] | None:
        return self._get(self.key(workspace_id, agent_id))

    def scan(self, workspace_id: str, after: str | None = None) -> Iterator[Stored[AgentRecord]]:
        return self._scan(workspace_partition(workspace_id), prefix="agent#", after=after, step=1000)


class _Kept:
    """One edition only, since each can take megabytes. It is replaced whole, so threads need no lock."""

    copy: tuple[int | None, Catalog] = None, {}


def edition_key(workspace_id: str) -> Key:
    return Key(workspace_partition(workspace_id), "namespace-edition")


def catalog_changed(workspace_id: str) -> Add:
    """Belongs in every transaction that writes a namespace."""
    return Add(edition_key(workspace_id), {"edition": 1})


def catalog_at(table: Table, workspace_id: str, edition: Item | None) -> Catalog:
    """`edition` is the item at `edition_key`, which a request reads together with its credential."""
    wanted = edition.counts["edition"] if edition else 0
    kept = _kept(table, workspace_id)  # type: ignore[arg-type]
    held, catalog = kept.copy
    if held != wanted:
        items = scan_partition(table, workspace_partition(workspace_id), prefix="namespace#", step=1000)
        catalog = {namespace.id: namespace for namespace in map(NamespaceRecord.of, items)}
        kept.copy = wanted, catalog
    return catalog


def read_catalog(table: Table, workspace_id: str) -> Catalog:
    return catalog_at(table, workspace_id, table.get(edition_key(workspace_id)))


@lru_cache(maxsize=256)
def _kept(table: Table, workspace_id: str) -> _Kept:
    return _Kept()
