"""Reads the caller from a request's headers."""

import hmac
from functools import partial

from pydantic import TypeAdapter, ValidationError

from counterfoil.access.authentication import authenticate, key_token, session_token
from counterfoil.access.callers import Caller
from counterfoil.access.sessions import csrf_token
from counterfoil.access.tokens import Prefix, Token, parse_token
from counterfoil.api.visits import Visit
from counterfoil.control.plans import beside_meter
from counterfoil.errors import CounterfoilError, Forbidden, Unauthenticated
from counterfoil.shapes import Label, Name, invalid_field

SESSION_COOKIE = "counterfoil_session"

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_LABEL: TypeAdapter[str] = TypeAdapter(Label)


def identify(visit: Visit, *, agent_keys: bool = False, with_meter: bool = False) -> Caller:
    token = _token(visit, agent_keys)
    agent = _agent(visit, "x-agentics-agent") or _agent(visit, "x-memory-os-agent-id")
    read = partial(authenticate, visit.services, token, agent, label_header(visit, "x-agentics-run"))
    return beside_meter(visit.services, token.workspace_id, read) if with_meter else read()


def claimed_workspace(visit: Visit) -> str | None:
    """The workspace that the credential names. Nothing is read, so that proves nothing."""
    try:
        return _token(visit, agent_keys=True).workspace_id
    except CounterfoilError:
        return None


def label_header(visit: Visit, name: str) -> str | None:
    return _checked(visit, name, _LABEL)


def _token(visit: Visit, agent_keys: bool) -> Token:
    scheme, _, bearer = (visit.header("authorization") or "").partition(" ")
    if key := (bearer.strip() if scheme.lower() == "bearer" else None) or visit.header("x-api-key"):
        return key_token(key, agent_keys=agent_keys)
    cookie = visit.cookie(SESSION_COOKIE)
    if not cookie:
        raise Unauthenticated("unauthorized", "Send an API key as `Authorization: Bearer ak_...`, or sign in.")
    token = session_token(cookie)
    sent = (visit.header("x-csrf-token") or "").encode()
    if visit.method != "GET" and not hmac.compare_digest(sent, csrf_token(token).encode()):
        raise Forbidden("csrf", "Send the session's `csrf_token` in the `x-csrf-token` header.")
    return token


def _agent(visit: Visit, name: str) -> str | Token | None:
    token = parse_token(visit.header(name) or "")
    return token if token and token.prefix is Prefix.AGENT else _checked(visit, name, _NAME)


def _checked(visit: Visit, name: str, shape: TypeAdapter[str]) -> str | None:
    value = visit.header(name)
    try:
        return value and shape.validate_python(value)
    except ValidationError as error:
        raise invalid_field(name, error.errors()[0]["msg"]) from None
