"""A webhook as it is stored."""

from datetime import datetime

from pydantic import Field

from counterfoil.domain.events import EventType
from counterfoil.domain.identity import ApiKeyRecord, MemberRecord, workspace_partition
from counterfoil.domain.patterns import Pattern
from counterfoil.domain.records import Record
from counterfoil.ports.table import Key

WEBHOOK_PREFIX = "webhook#"


class WebhookRecord(Record):
    id: str
    """Time-ordered, so that the range is also the list."""
    workspace_id: str
    agent_id: str
    user_id: str
    key_id: str | None = None
    """It hears what this key can read, or without one, what the member `user_id` can."""
    name: str | None = None
    url: str = Field(repr=False)
    host: str
    pattern: Pattern
    events: list[EventType]
    secret: str = Field(repr=False)
    previous_secret: str | None = Field(default=None, repr=False)
    previous_secret_expires_at: datetime | None = None
    created_at: datetime

    @staticmethod
    def key_for(workspace_id: str, webhook_id: str) -> Key:
        return Key(workspace_partition(workspace_id), WEBHOOK_PREFIX + webhook_id)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)

    @property
    def reader_key(self) -> Key:
        """Where the key or the member on whose behalf it hears is stored."""
        if self.key_id:
            return ApiKeyRecord.key_for(self.workspace_id, self.key_id)
        return MemberRecord.key_for(self.workspace_id, self.user_id)

    def secrets_at(self, now: datetime) -> list[str]:
        if self.previous_secret and self.previous_secret_expires_at and now < self.previous_secret_expires_at:
            return [self.secret, self.previous_secret]
        return [self.secret]


class Tally(Record):
    """How many webhooks each agent has. Every creation replaces it, so two cannot both take the last place."""

    workspace_id: str
    by_agent: dict[str, int] = {}

    @property
    def key(self) -> Key:
        return Key(workspace_partition(self.workspace_id), "webhook-tally")
