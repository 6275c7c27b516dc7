"""What is stored about a workspace and about those who may use it."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel

from counterfoil.access.tokens import Token
from counterfoil.control.policies import Limits, RateOverrides, SensitiveMode, SensitiveOverride
from counterfoil.ids import derived_id, digest
from counterfoil.storage.items import Key
from counterfoil.storage.records import Record

Role = Literal["owner", "admin", "member", "viewer"]
Scope = Literal["memory.read", "memory.write", "memory.erase", "workspace.admin"]
Dialect = Literal["a", "b"]
Standing = Literal["active", "suspended", "deleting", "leaving", "arriving"]

WORKSPACE_DIRECTORY = "workspaces"
"""A partition with an empty item for each workspace's id."""


def partition_of(workspace_id: str) -> str:
    return f"workspace#{workspace_id}"


class Departure(BaseModel, defer_build=True):
    """A move to another home that has begun."""

    id: str
    to_key: str
    """The other home's public key, in hex."""
    at: datetime
    standing: Standing
    """What the workspace's was, and is again once it has arrived."""


class Workspace(Record):
    id: str
    name: str
    default_namespace_id: str
    created_at: datetime
    retention_days: int = 30
    standing: Standing = "active"
    departure: Departure | None = None
    paused: bool = False
    memory_enabled: bool = True
    sensitive_data: SensitiveMode = "redact"
    write_rules: list[dict[str, Any]] = []
    """Each is a `control.rules.WriteRule`, parsed only by requests that store text."""
    limits: Limits = Limits()
    """The owner's."""
    operator_limits: Limits = Limits()
    rate_overrides: RateOverrides = RateOverrides()

    @staticmethod
    def key_for(workspace_id: str) -> Key:
        return Key(partition_of(workspace_id), "settings")

    @property
    def key(self) -> Key:
        return self.key_for(self.id)


class Namespace(Record):
    id: str
    workspace_id: str
    name: str
    created_at: datetime
    updated_at: datetime
    require_scope: bool = False
    created_by_key: str | None = None
    moving_to: str | None = None
    """Set while it is being deleted. It takes no more writes, and goes once its memories have moved."""
    sensitive_data: SensitiveOverride | None = None

    @staticmethod
    def key_for(workspace_id: str, namespace_id: str) -> Key:
        return Key(partition_of(workspace_id), f"namespace#{namespace_id}")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)

    @property
    def name_key(self) -> Key:
        """An empty item that keeps the name unique."""
        return Key(partition_of(self.workspace_id), f"namespace-name#{self.name}")


class Member(Record):
    id: str
    workspace_id: str
    email: str
    role: Role
    password_hash: str | None = None
    created_at: datetime
    invited: bool = False
    """They have not yet accepted."""
    generation: int = 0
    """Sessions and links hold only while this is what it was when they were issued."""

    def signed_out_everywhere(self) -> "Member":
        return self.changed(generation=self.generation + 1)

    @staticmethod
    def key_for(workspace_id: str, member_id: str) -> Key:
        return Key(partition_of(workspace_id), f"member#{member_id}")

    @staticmethod
    def email_partition(email: str) -> str:
        return f"email#{digest(email)}"

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)

    @property
    def email_key(self) -> Key:
        """An item that holds the member's id, so that signing in can start from an address."""
        return Key(self.email_partition(self.email), self.workspace_id)


class ApiKey(Record):
    id: str
    workspace_id: str
    name: str
    token_hash: str
    scopes: list[Scope]
    namespace_ids: list[str]
    agent_id: str | None = None
    dialect: Dialect = "a"
    created_by: str
    created_at: datetime
    revoked_at: datetime | None = None

    @staticmethod
    def use_key(workspace_id: str, key_id: str) -> Key:
        """An item that holds when the key was last used. It stands apart, so that use never races with a change."""
        return Key(partition_of(workspace_id), f"key-use#{key_id}")

    @staticmethod
    def key_for(workspace_id: str, key_id: str) -> Key:
        return Key(partition_of(workspace_id), f"key#{key_id}")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)


class Pass(Record):
    """What a session cookie or a one-time sign-in link stands for."""

    id: str
    workspace_id: str
    member_id: str
    token_hash: str
    expires_at: datetime
    generation: int = 0
    sets_password: bool = False
    """An invitation or a reset: whoever uses the link chooses the password."""

    def admits(self, token: Token, member: Member, now: datetime) -> bool:
        return token.matches(self.token_hash) and now < self.expires_at and self.generation == member.generation

    @staticmethod
    def key_for(workspace_id: str, pass_id: str) -> Key:
        return Key(partition_of(workspace_id), f"pass#{pass_id}")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)

    @property
    def discard_after(self) -> int:
        return int(self.expires_at.timestamp())


class Agent(Record):
    id: str
    workspace_id: str
    name: str
    created_at: datetime
    token_hash: str | None = None
    """None for an agent that a header registered by name."""

    @staticmethod
    def token_key(workspace_id: str, token_hash: str) -> Key:
        """A copy of the record, so that a token finds its agent in the same read as the credential."""
        return Key(partition_of(workspace_id), f"agent-token#{token_hash}")

    @staticmethod
    def id_for(workspace_id: str, name: str) -> str:
        """An agent's id follows from its name, so a name needs no look-up."""
        return derived_id("agent", workspace_id, name)

    @staticmethod
    def key_for(workspace_id: str, agent_id: str) -> Key:
        return Key(partition_of(workspace_id), f"agent#{agent_id}")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)
