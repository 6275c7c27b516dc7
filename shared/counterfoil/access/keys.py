"""API keys and agent keys."""

from datetime import datetime
from functools import partial

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.records import Agent, ApiKey, Dialect, Scope, partition_of
from counterfoil.access.tokens import Prefix, Token, new_token
from counterfoil.errors import Forbidden, NotFound
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label, Name, Page
from counterfoil.storage.cursors import PageQuery, page_of, place_of
from counterfoil.storage.items import Item
from counterfoil.storage.records import Stored, load, walk
from counterfoil.storage.transactions import retrying

_GRANTED_ON_PURPOSE = {"workspace.admin", "memory.erase"}


class KeyIn(Body):
    name: Name
    scopes: list[Scope] = Field(
        default=[], max_length=16, description="Without any, the key reads, writes and exports."
    )
    namespace_ids: list[Label] | None = Field(
        default=None, max_length=1000, description="Ids or names. Left out, the default namespace."
    )
    agent_id: Label | None = Field(default=None, description="Makes it an agent key, which is good on `/mcp` alone.")
    dialect: Dialect = "a"


class _KeyFacts(Answer):
    id: str
    name: str
    scopes: list[Scope]
    namespace_ids: list[str]
    agent_id: str | None
    dialect: Dialect
    created_by: str
    created_at: datetime


class KeyCreated(_KeyFacts):
    key: str = Field(description="Shown only this once.")
    receipt_id: str


class ListedKey(_KeyFacts):
    last_used_at: datetime | None = Field(description="Right to within a minute.")
    revoked_at: datetime | None


class KeyList(Page[ListedKey]):
    pass


class KeyQuery(PageQuery):
    include_revoked: bool = False


class KeyRevoked(Answer):
    id: str
    revoked: bool = True
    receipt_id: str


def mint_key(
    workspace_id: str, request: KeyIn, namespace_ids: list[str], created_by: str, now: datetime
) -> tuple[Token, ApiKey]:
    token = new_token(Prefix.AGENT_KEY if request.agent_id else Prefix.API_KEY, workspace_id)
    return token, ApiKey(
        id=token.id,
        workspace_id=workspace_id,
        name=request.name,
        token_hash=token.hash,
        scopes=sorted(set(request.scopes)),
        namespace_ids=list(dict.fromkeys(namespace_ids)),
        agent_id=request.agent_id,
        dialect=request.dialect,
        created_by=created_by,
        created_at=now,
    )


def create_key(services: Services, caller: Caller, request: KeyIn) -> KeyCreated:
    _require_grantable(caller, request.scopes)
    if request.namespace_ids is None:
        namespaces = [caller.namespace(None)]
    else:
        namespaces = [caller.managed_namespace(reference) for reference in request.namespace_ids]
    if request.agent_id and not services.table.get(Agent.key_for(caller.workspace.id, request.agent_id)):
        raise NotFound("agent_not_found", "There is no agent with that id.", field="agent_id")
    now = services.now()
    token, key = mint_key(caller.workspace.id, request, [each.id for each in namespaces], caller.user_id, now)
    facts = {"key_id": key.id, "scopes": key.scopes} | ({"agent_id": key.agent_id} if key.agent_id else {})
    receipt = new_receipt("key.create", key.workspace_id, caller.provenance, now, key.namespace_ids, **facts)
    commit_recorded(services, [key.create(), *receipt.writes()])
    return KeyCreated(**dict(key), key=token.text, receipt_id=receipt.id)


def list_keys(services: Services, caller: Caller, query: KeyQuery) -> KeyList:
    def shown(item: Item) -> ApiKey | None:
        key = ApiKey.of(item)
        return key if manages_key(caller, key) and (query.include_revoked or not key.revoked_at) else None

    table, use_key = services.table, partial(ApiKey.use_key, caller.workspace.id)
    items = walk(table, partition_of(caller.workspace.id), prefix="key#", after=place_of("keys", query.cursor))
    page = page_of("keys", items, query.limit, shown)
    uses = table.get_many(use_key(key.id) for key in page.data)

    def row(key: ApiKey) -> ListedKey:
        use = uses.get(use_key(key.id))
        last_used_at = datetime.fromisoformat(use.body) if use else None
        bound = [namespace_id for namespace_id in key.namespace_ids if namespace_id in caller.catalog]
        return ListedKey(**dict(key.changed(namespace_ids=bound)), last_used_at=last_used_at)

    return KeyList(data=[row(key) for key in page.data], next_cursor=page.next_cursor)


def revoke_key(services: Services, caller: Caller, key_id: str) -> KeyRevoked:
    def attempt() -> KeyRevoked:
        found, now = managed_key(services, caller, key_id), services.now()
        bound = found.record.namespace_ids
        receipt = new_receipt("key.revoke", caller.workspace.id, caller.provenance, now, bound, key_id=key_id)
        commit_recorded(services, [found.update(revoked_at=now), *receipt.writes()])
        return KeyRevoked(id=key_id, receipt_id=receipt.id)

    return retrying(attempt)


def managed_key(services: Services, caller: Caller, key_id: str) -> Stored[ApiKey]:
    found = load(services.table, ApiKey, ApiKey.key_for(caller.workspace.id, key_id))
    if found is None or found.record.revoked_at or not manages_key(caller, found.record):
        raise NotFound("key_not_found", "There is no key with that id, or it has been revoked.")
    return found


def manages_key(caller: Caller, key: ApiKey) -> bool:
    """A person manages every key. A key manages itself, and those that it could have created."""
    if caller.key is None or caller.key.id == key.id:
        return True
    reach = {namespace_id for namespace_id in key.namespace_ids if namespace_id in caller.catalog}
    return reach <= caller.managed_namespaces.keys() and _powers(key.scopes) <= _grantable(caller.key)


def _require_grantable(caller: Caller, scopes: list[Scope]) -> None:
    if caller.key is None:
        return
    if beyond := _GRANTED_ON_PURPOSE.intersection(scopes):
        raise Forbidden("user_session_required", f"Only a signed-in owner or admin grants {', '.join(sorted(beyond))}.")
    if beyond := _powers(scopes) - _grantable(caller.key):
        message = f"This key cannot {' or '.join(sorted(beyond))}, so it cannot create a key that can."
        raise Forbidden("insufficient_scope", message)


def _grantable(key: ApiKey) -> set[str]:
    return _powers(key.scopes) - _GRANTED_ON_PURPOSE


def _powers(scopes: list[Scope]) -> set[str]:
    granted = _GRANTED_ON_PURPOSE.intersection(scopes)
    if "memory.write" in scopes:
        return {"write", *granted}
    return granted if "memory.read" in scopes else {"write", "export", *granted}
