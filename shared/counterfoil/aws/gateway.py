"""What differs between API Gateway's events and answers, and those that the routes take and give."""

import base64
from typing import Any
from urllib.parse import unquote

_MOST_CHARACTERS_AS_TEXT = 400_000
"""Escaped at twelve bytes each, these still fit in the 6 MiB that Lambda carries."""


def decode_paths(event: dict[str, Any]) -> None:
    """The gateway leaves paths percent-encoded."""
    request = event["requestContext"]
    event["path"], request["path"] = unquote(event["path"]), unquote(request["path"])


def fitted(answer: dict[str, Any]) -> dict[str, Any]:
    """Lambda escapes a text body once more, which can double a full page. Base64 adds a third, whatever it holds."""
    body = answer.get("body") or ""
    if answer.get("isBase64Encoded") or len(body) <= _MOST_CHARACTERS_AS_TEXT:
        return answer
    return answer | {"body": base64.b64encode(body.encode()).decode(), "isBase64Encoded": True}
