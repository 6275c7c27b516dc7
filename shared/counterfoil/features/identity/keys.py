"""API keys and agent keys."""

from datetime import datetime
from functools import partial

from pydantic import Field

from counterfoil.domain.errors import Forbidden, NotFound
from counterfoil.domain.identity import (
    AgentRecord,
    ApiKeyRecord,
    Dialect,
    Scope,
    Token,
    TokenPrefix,
    new_token,
    workspace_partition,
)
from counterfoil.domain.principal import Principal
from counterfoil.domain.receipts import new_receipt
from counterfoil.domain.schemas import Label, Name, Page, RequestBody, ResponseBody
from counterfoil.features.context import RequestContext
from counterfoil.features.identity.namespaces import Namespace, sorted_by_name
from counterfoil.ports.table import Item
from counterfoil.storage.pagination import PageQuery, decode_cursor, paginate
from counterfoil.storage.repository import Stored, load, scan_partition
from counterfoil.storage.unit_of_work import retry_on_conflict

_GRANTED_ON_PURPOSE = {"workspace.admin", "memory.erase"}


class KeyIn(RequestBody):
    name: Name
    scopes: list[Scope] = Field(
        default=[], max_length=16, description="Without any, the key reads, writes and exports."
    )
    namespace_ids: list[Label] | None = Field(
        default=None, max_length=1000, description="Ids or names. Left out, the default namespace."
    )
    agent_id: Label | None = Field(default=None, description="Makes it an agent key, which is good on `/mcp` alone.")
    dialect: Dialect = "a"


class _KeyFacts(ResponseBody):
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


class KeyRevoked(ResponseBody):
    id: str
    revoked: bool = True
    receipt_id: str


def mint_key(
    workspace_id: str, request: KeyIn, namespace_ids: list[str], created_by: str, now: datetime
) -> tuple[Token, ApiKeyRecord]:
    token = new_token(TokenPrefix.AGENT_KEY if request.agent_id else TokenPrefix.API_KEY, workspace_id)
    return token, ApiKeyRecord(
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


def create_key(ctx: RequestContext, request: KeyIn) -> KeyCreated:
    _require_grantable(ctx.principal, request.scopes)
    if request.namespace_ids is None:
        namespaces = [ctx.principal.namespace(None)]
    else:
        namespaces = [ctx.principal.managed_namespace(reference) for reference in request.namespace_ids]
    if request.agent_id and not ctx.services.table.get(AgentRecord.key_for(ctx.workspace_id, request.agent_id)):
        raise NotFound("agent_not_found", "There is no agent with that id.", field="agent_id")
    now = ctx.now()
    token, key = mint_key(ctx.workspace_id, request, [each.id for each in namespaces], ctx.principal.user_id, now)
    facts = {"key_id": key.id, "scopes": key.scopes} | ({"agent_id": key.agent_id} if key.agent_id else {})
    receipt = new_receipt("key.create", key.workspace_id, ctx.principal.provenance, now, key.namespace_ids, **facts)
    ctx.commit([key.create(), *ctx.store.receipts.create(receipt)], ctx.mark_applied())
    return KeyCreated(**dict(key), key=token.text, receipt_id=receipt.id)


def list_keys(ctx: RequestContext, query: KeyQuery) -> KeyList:
    def shown(item: Item) -> ApiKeyRecord | None:
        key = ApiKeyRecord.of(item)
        return key if manages_key(ctx.principal, key) and (query.include_revoked or not key.revoked_at) else None

    table, use_key = ctx.services.table, partial(ApiKeyRecord.use_key, ctx.workspace_id)
    items = scan_partition(
        table, workspace_partition(ctx.workspace_id), prefix="key#", after=decode_cursor("keys", query.cursor)
    )
    page = paginate("keys", items, query.limit, shown)
    uses = table.get_many(use_key(key.id) for key in page.data)

    def row(key: ApiKeyRecord) -> ListedKey:
        use = uses.get(use_key(key.id))
        last_used_at = datetime.fromisoformat(use.body) if use else None
        bound = [namespace_id for namespace_id in key.namespace_ids if namespace_id in ctx.principal.catalog]
        return ListedKey(**dict(key.changed(namespace_ids=bound)), last_used_at=last_used_at)

    return KeyList(data=[row(key) for key in page.data], next_cursor=page.next_cursor)


def revoke_key(ctx: RequestContext, key_id: str) -> KeyRevoked:
    def attempt() -> KeyRevoked:
        found, now = managed_key(ctx, key_id), ctx.now()
        bound = found.record.namespace_ids
        receipt = new_receipt("key.revoke", ctx.workspace_id, ctx.principal.provenance, now, bound, key_id=key_id)
        ctx.commit([found.update(revoked_at=now), *ctx.store.receipts.create(receipt)])
        return KeyRevoked(id=key_id, receipt_id=receipt.id)

    return retry_on_conflict(attempt)


def managed_key(ctx: RequestContext, key_id: str) -> Stored[ApiKeyRecord]:
    found = load(ctx.services.table, ApiKeyRecord, ApiKeyRecord.key_for(ctx.workspace_id, key_id))
    if found is None or found.record.revoked_at or not manages_key(ctx.principal, found.record):
        raise NotFound("key_not_found", "There is no key with that id, or it has been revoked.")
    return found


def manages_key(principal: Principal, key: ApiKeyRecord) -> bool:
    """A person manages every key. A key manages itself, and those that it could have created."""
    if principal.key is None or principal.key.id == key.id:
        return True
    reach = {namespace_id for namespace_id in key.namespace_ids if namespace_id in principal.catalog}
    return reach <= principal.managed_namespaces.keys() and _powers(key.scopes) <= _grantable(principal.key)


def _require_grantable(principal: Principal, scopes: list[Scope]) -> None:
    if principal.key is None:
        return
    if beyond := _GRANTED_ON_PURPOSE.intersection(scopes):
        raise Forbidden("user_session_required", f"Only a signed-in owner or admin grants {', '.join(sorted(beyond))}.")
    if beyond := _powers(scopes) - _grantable(principal.key):
        message = f"This key cannot {' or '.join(sorted(beyond))}, so it cannot create a key that can."
        raise Forbidden("insufficient_scope", message)


def _grantable(key: ApiKeyRecord) -> set[str]:
    return _powers(key.scopes) - _GRANTED_ON_PURPOSE


def _powers(scopes: list[Scope]) -> set[str]:
    granted = _GRANTED_ON_PURPOSE.intersection(scopes)
    if "memory.write" in scopes:
        return {"write", *granted}
    return granted if "memory.read" in scopes else {"write", "export", *granted}


class KeyNamespacesIn(RequestBody):
    namespace_ids: list[Label] = Field(max_length=1000, description="Ids or names. An empty list denies everything.")


class KeyNamespaces(ResponseBody):
    key_id: str
    data: list[Namespace]

    @classmethod
    def of(cls, key: ApiKeyRecord, principal: Principal) -> "KeyNamespaces":
        bound = sorted_by_name(principal.catalog[each] for each in key.namespace_ids if each in principal.catalog)
        return cls(key_id=key.id, data=[Namespace.of(namespace, principal) for namespace in bound])


def get_bindings(ctx: RequestContext, key_id: str) -> KeyNamespaces:
    return KeyNamespaces.of(managed_key(ctx, key_id).record, ctx.principal)


def set_bindings(ctx: RequestContext, key_id: str, request: KeyNamespacesIn) -> KeyNamespaces:
    # A key may narrow its own list, and never add to it.
    resolve = ctx.principal.namespace if ctx.principal.identity.id == key_id else ctx.principal.managed_namespace

    def attempt() -> KeyNamespaces:
        if first := ctx.saved_response(KeyNamespaces):
            return first
        found = managed_key(ctx, key_id)
        bound = list(dict.fromkeys(resolve(reference).id for reference in request.namespace_ids))
        key = found.record.changed(namespace_ids=bound)
        receipt = new_receipt("key.bind", key.workspace_id, ctx.principal.provenance, ctx.now(), bound, key_id=key_id)
        answer = KeyNamespaces.of(key, ctx.principal)
        ctx.commit([found.replace(key), *ctx.store.receipts.create(receipt), *ctx.save_response(answer)])
        return answer

    return retry_on_conflict(attempt)
