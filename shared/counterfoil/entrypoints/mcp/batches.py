"""Answers a JSON-RPC batch. Version 2025-03-26 requires them, and no other has them."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from counterfoil.entrypoints.mcp import protocol
from counterfoil.entrypoints.mcp.connections import Connection
from counterfoil.entrypoints.mcp.protocol import Header, Outcome
from counterfoil.entrypoints.mcp.wire import VERSION_HEADER, WITH_BATCHES, Code, Json, error_reply
from counterfoil.features.context import RequestContext

MAX_MESSAGES = 20
"""They run one after another, within one request's time."""
MAX_ANSWERED_BYTES = 1024 * 1024
"""Past this no more messages run, since a Lambda's answer that is too large is lost whole."""


def answer(
    messages: list[Any], header: Header, ctx: RequestContext, connect: Callable[[RequestContext], Connection]
) -> Outcome:
    if fault := _fault_in(messages, header(VERSION_HEADER)):
        return Outcome(400, error_reply(None, Code.INVALID_REQUEST, fault))
    # The request itself is counted first. Counted last, it could be refused after its writes were made.
    ctx.rate_limiter.enforce()
    replies: list[Any] = []
    answered_bytes = 0
    for place, message in enumerate(messages):
        if answered_bytes > MAX_ANSWERED_BYTES:
            reply: Any = _not_run(message)
        else:
            reply = protocol.answer(message, header, partial(connect, _for_message(ctx, place))).reply
        if reply is not None:
            replies.append(reply)
            answered_bytes += len(json.dumps(reply))
    return Outcome(200, replies) if replies else Outcome(202, None)


def _not_run(message: Any) -> Json | None:
    if not isinstance(message, dict) or type(message.get("id")) not in (str, int):
        return None
    text = f"This was not run: the batch's answers had passed {MAX_ANSWERED_BYTES} bytes. Send it again."
    return error_reply(message["id"], Code.INVALID_REQUEST, text)


def _fault_in(messages: list[Any], version: str | None) -> str | None:
    # Clients of that version send no header.
    if version not in (None, WITH_BATCHES):
        return f"Send one message at a time. Only protocol version {WITH_BATCHES} has batches."
    if not 0 < len(messages) <= MAX_MESSAGES:
        return f"A batch holds from 1 to {MAX_MESSAGES} messages."
    objects = [each for each in messages if isinstance(each, dict)]
    if any(each.get("method") == "initialize" for each in objects):
        return "Send `initialize` by itself, and not in a batch."
    if any("result" in each or "error" in each for each in objects):
        return "This server asks nothing, and so takes no responses."
    return None


def _for_message(ctx: RequestContext, place: int) -> RequestContext:
    """Each message pays its own rates, reads the plan's meter afresh, and is replayed by itself."""
    idempotency = ctx.idempotency
    if idempotency:
        idempotency = replace(idempotency, secret=hashlib.sha256(b"%d:%b" % (place, idempotency.secret)).digest())
    return replace(ctx, rate_limiter=ctx.rate_limiter.fork(), meter=None, idempotency=idempotency)
