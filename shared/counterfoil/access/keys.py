"""API keys."""

from datetime import datetime

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.records import ApiKey, Dialect, Scope
from counterfoil.access.tokens import Prefix, Token, new_token
from counterfoil.errors import Forbidden
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Answer, Body, Label, Name

_GRANTED_ON_PURPOSE = {"workspace.admin", "memory.erase"}


class KeyIn(Body):
    name: Name
    scopes: list[Scope] = Field(
        default=[], max_length=16, description="Without any, the key reads, writes and exports."
    )
    namespace_ids: list[Label] | None = Field(
        default=None, max_length=1000, description="Ids or names. Left out, the default namespace."
    )
    dialect: Dialect = "a"


class KeyCreated(Answer):
    id: str
    name: str
    key: str = Field(description="Shown only this once.")
    scopes: list[Scope]
    namespace_ids: list[str]
    dialect: Dialect
    created_at: datetime
    receipt_id: str


def mint_key(
    workspace_id: str, request: KeyIn, namespace_ids: list[str], created_by: str, now: datetime
) -> tuple[Token, ApiKey]:
    token = new_token(Prefix.API_KEY, workspace_id)
    return token, ApiKey(
        id=token.id,
        workspace_id=workspace_id,
        name=request.name,
        token_hash=token.hash,
        scopes=sorted(set(request.scopes)),
        namespace_ids=list(dict.fromkeys(namespace_ids)),
        dialect=request.dialect,
        created_by=created_by,
        created_at=now,
    )


def create_key(services: Services, caller: Caller, request: KeyIn) -> KeyCreated:
    if caller.key and (beyond := _GRANTED_ON_PURPOSE.intersection(request.scopes)):
        raise Forbidden("user_session_required", f"Only a signed-in owner or admin grants {', '.join(sorted(beyond))}.")
    references = [None] if request.namespace_ids is None else request.namespace_ids
    namespace_ids = [caller.namespace(reference).id for reference in references]
    token, key = mint_key(caller.workspace.id, request, namespace_ids, caller.user_id, services.now())
    receipt = new_receipt(
        "key.create",
        key.workspace_id,
        caller.provenance,
        key.created_at,
        key.namespace_ids,
        key_id=key.id,
        scopes=key.scopes,
    )
    commit_recorded(services, [key.create(), *receipt.writes()])
    return KeyCreated(**dict(key), key=token.text, receipt_id=receipt.id)
