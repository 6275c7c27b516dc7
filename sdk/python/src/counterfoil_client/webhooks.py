"""Verify that a webhook call came from the server. Calls are signed as Standard Webhooks."""

import hmac
import time
from base64 import b64decode, b64encode
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Protocol

from counterfoil_client.base import ResponseModel
from counterfoil_client.errors import InvalidSignature


class Headers(Protocol):
    """The request headers of any web framework."""

    def items(self) -> Iterable[tuple[str, str]]: ...


class WebhookEvent(ResponseModel):
    id: str
    type: str
    timestamp: datetime
    workspace_id: str
    data: dict[str, Any]


def verify_webhook(body: bytes | str, headers: Headers, secret: str, *, tolerance_seconds: float = 300) -> WebhookEvent:
    """Return the event in a call, or raise `InvalidSignature`. `body` is exactly what was received, unparsed."""
    key = b64decode(secret.strip().removeprefix("whsec_"), validate=True)
    if not key:
        raise ValueError("The webhook's secret is empty.")
    named = {name.lower(): value for name, value in headers.items()}
    message_id, sent_at, signatures = (named.get(f"webhook-{each}", "") for each in ("id", "timestamp", "signature"))
    if not sent_at.isdecimal() or abs(time.time() - float(sent_at)) > tolerance_seconds:
        raise InvalidSignature("The call's webhook-timestamp is missing, or too far from now.", "invalid_signature")
    raw = body.encode() if isinstance(body, str) else body
    expected = b"v1," + b64encode(hmac.digest(key, f"{message_id}.{sent_at}.".encode(errors="replace") + raw, "sha256"))
    if not any(hmac.compare_digest(expected, each) for each in signatures.encode(errors="replace").split()):
        raise InvalidSignature("No signature of the call matches this secret and body.", "invalid_signature")
    return WebhookEvent.model_validate_json(raw)
