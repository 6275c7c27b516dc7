"""Founding a workspace."""

from counterfoil.access.callers import Provenance
from counterfoil.access.keys import KeyIn, mint_key
from counterfoil.access.namespaces import namespace_writes
from counterfoil.access.passwords import Password, hash_password
from counterfoil.access.records import WORKSPACE_DIRECTORY, Member, Namespace, Workspace
from counterfoil.access.sessions import LINK_LIFETIME, Email, issue_pass
from counterfoil.access.tokens import Prefix
from counterfoil.ids import random_id
from counterfoil.ports import Table
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Name
from counterfoil.storage.items import Key, Put


class WorkspaceIn(Body):
    name: Name
    owner_email: Email
    password: Password | None = None


class Founded(Answer):
    workspace_id: str
    namespace_id: str
    key_id: str
    api_key: str
    link_token: str | None = None


def has_workspaces(table: Table) -> bool:
    return bool(table.query(WORKSPACE_DIRECTORY, limit=1))


def create_workspace(
    services: Services, request: WorkspaceIn, *, with_link: bool = False, invite: bool = False
) -> Founded:
    """A workspace with its owner, default namespace and first key, and if asked a one-time link.

    The link of `with_link` signs the owner in, and that of `invite` has them choose a password.
    """
    now = services.now()
    workspace = Workspace(id=random_id(), name=request.name, default_namespace_id=random_id(), created_at=now)
    namespace = Namespace(
        id=workspace.default_namespace_id, workspace_id=workspace.id, name="default", created_at=now, updated_at=now
    )
    owner = Member(
        id=random_id(),
        workspace_id=workspace.id,
        email=request.owner_email,
        role="owner",
        password_hash=hash_password(request.password) if request.password else None,
        invited=invite,
        created_at=now,
    )
    token, key = mint_key(workspace.id, KeyIn(name="First key"), [namespace.id], owner.id, now)
    link = issue_pass(Prefix.LINK, owner, now + LINK_LIFETIME, sets_password=invite) if with_link or invite else None
    receipt = new_receipt("workspace.create", workspace.id, Provenance(user_id=owner.id), now, [], key_id=key.id)
    commit_recorded(
        services,
        [
            workspace.create(),
            Put(Key(WORKSPACE_DIRECTORY, workspace.id)),
            *namespace_writes(namespace),
            owner.create(),
            Put(owner.email_key, owner.id),
            key.create(),
            *([link.write] if link else []),
            *receipt.writes(),
        ],
    )
    return Founded(
        workspace_id=workspace.id,
        namespace_id=namespace.id,
        key_id=key.id,
        api_key=token.text,
        link_token=link.token.text if link else None,
    )
