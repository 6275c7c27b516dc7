"""Reads the caller from a request's headers."""

import hmac
from functools import partial

from pydantic import TypeAdapter, ValidationError

from counterfoil.domain.errors import CounterfoilError, Forbidden, Unauthenticated
from counterfoil.domain.identity import Token, TokenPrefix, parse_token
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import Label, Name, invalid_field
from counterfoil.domain.usage import Meter
from counterfoil.entrypoints.http.request import Request
from counterfoil.features.identity.authentication import authenticate, key_token, session_token
from counterfoil.features.identity.sessions import csrf_token
from counterfoil.features.quotas.plans import authenticate_with_meter

SESSION_COOKIE = "counterfoil_session"

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_LABEL: TypeAdapter[str] = TypeAdapter(Label)


def identify(request: Request, *, agent_keys: bool = False, with_meter: bool = False) -> tuple[Principal, Meter | None]:
    token = _token(request, agent_keys)
    agent = _agent(request, "x-agentics-agent") or _agent(request, "x-memory-os-agent-id")
    read = partial(authenticate, request.services, token, agent, label_header(request, "x-agentics-run"))
    return authenticate_with_meter(request.services, token.workspace_id, read) if with_meter else (read(), None)


def claimed_workspace(request: Request) -> str | None:
    """The workspace that the credential names. Nothing is read, so that proves nothing."""
    try:
        return _token(request, agent_keys=True).workspace_id
    except CounterfoilError:
        return None


def label_header(request: Request, name: str) -> str | None:
    return _checked(request, name, _LABEL)


def _token(request: Request, agent_keys: bool) -> Token:
    scheme, _, bearer = (request.header("authorization") or "").partition(" ")
    if key := (bearer.strip() if scheme.lower() == "bearer" else None) or request.header("x-api-key"):
        return key_token(key, agent_keys=agent_keys)
    cookie = request.cookie(SESSION_COOKIE)
    if not cookie:
        raise Unauthenticated("unauthorized", "Send an API key as `Authorization: Bearer ak_...`, or sign in.")
    token = session_token(cookie)
    sent = (request.header("x-csrf-token") or "").encode()
    if request.method != "GET" and not hmac.compare_digest(sent, csrf_token(token).encode()):
        raise Forbidden("csrf", "Send the session's `csrf_token` in the `x-csrf-token` header.")
    return token


def _agent(request: Request, name: str) -> str | Token | None:
    token = parse_token(request.header(name) or "")
    return token if token and token.prefix is TokenPrefix.AGENT else _checked(request, name, _NAME)


def _checked(request: Request, name: str, shape: TypeAdapter[str]) -> str | None:
    value = request.header(name)
    try:
        return value and shape.validate_python(value)
    except ValidationError as error:
        raise invalid_field(name, error.errors()[0]["msg"]) from None
