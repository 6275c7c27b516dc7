"""What differs between API Gateway's events and answers, and those that the routes take and give."""

import base64
import json
from typing import Any
from urllib.parse import unquote

_MOST_BODY_BYTES = 6_200_000
"""Lambda carries 6 MiB, headers included."""


def decode_paths(event: dict[str, Any]) -> None:
    """The gateway leaves paths percent-encoded."""
    request = event["requestContext"]
    event["path"], request["path"] = unquote(event["path"]), unquote(request["path"])


def fitted(answer: dict[str, Any]) -> dict[str, Any]:
    """Lambda escapes a text body once more, which can double a full page. Base64 adds a third, whatever it holds.

    It is the last resort, because the gateway decodes it only for a request that has an `Accept` header.
    """
    body = answer.get("body") or ""
    if answer.get("isBase64Encoded") or len(json.dumps(body)) <= _MOST_BODY_BYTES:
        return answer | {"body": body}
    return answer | {"body": base64.b64encode(body.encode()).decode(), "isBase64Encoded": True}
