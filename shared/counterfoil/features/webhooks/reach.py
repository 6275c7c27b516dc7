"""What a webhook may hear of: whatever the key or the person behind it can read at this moment."""

from collections.abc import Collection, Iterable
from typing import Literal

from counterfoil.domain.identity import AgentRecord, ApiKeyRecord, WorkspaceRecord
from counterfoil.features.webhooks.records import WebhookRecord
from counterfoil.ports.table import Table
from counterfoil.storage.identity import catalog_at, edition_key

Silence = Literal["workspace_suspended", "agent_deleted", "key_revoked", "member_removed"]
"""Why a webhook hears nothing at all."""


class Reach:
    """One read of the table answers for all of these webhooks."""

    def __init__(self, table: Table, workspace_id: str, webhooks: Iterable[WebhookRecord]) -> None:
        settings, edition = WorkspaceRecord.key_for(workspace_id), edition_key(workspace_id)
        behind = {
            key for each in webhooks for key in (each.reader_key, AgentRecord.key_for(workspace_id, each.agent_id))
        }
        self._items = table.get_many([settings, edition, *behind])
        workspace = WorkspaceRecord.of(self._items[settings]) if settings in self._items else None
        # One that has closed for a move still owes its webhooks the events from before.
        self._in_good_standing = workspace is not None and (workspace.departure or workspace).standing == "active"
        self._catalog = catalog_at(table, workspace_id, self._items.get(edition))

    def silence(self, webhook: WebhookRecord) -> Silence | None:
        if not self._in_good_standing:
            return "workspace_suspended"
        agent = self._items.get(AgentRecord.key_for(webhook.workspace_id, webhook.agent_id))
        # A later agent of the same name has the same id, and must not inherit the webhook.
        if agent is None or AgentRecord.of(agent).created_at > webhook.created_at:
            return "agent_deleted"
        reader = self._items.get(webhook.reader_key)
        if webhook.key_id is None:
            return None if reader else "member_removed"
        return "key_revoked" if reader is None or ApiKeyRecord.of(reader).revoked_at else None

    def namespace_ids(self, webhook: WebhookRecord) -> Collection[str]:
        """Those that it is aimed at, whether or not it may hear of them now."""
        if webhook.pattern.namespace_id:
            return self._catalog.keys() & {webhook.pattern.namespace_id}
        return self._bound_to(webhook)

    def covers(self, webhook: WebhookRecord, namespace_id: str) -> bool:
        if self.silence(webhook) or namespace_id not in self._bound_to(webhook):
            return False
        return not (webhook.key_id and self._catalog[namespace_id].require_scope and webhook.pattern.scope is None)

    def _bound_to(self, webhook: WebhookRecord) -> Collection[str]:
        if webhook.key_id is None:
            return self._catalog.keys()
        key = self._items.get(webhook.reader_key)
        return {bound for bound in ApiKeyRecord.of(key).namespace_ids if bound in self._catalog} if key else ()
