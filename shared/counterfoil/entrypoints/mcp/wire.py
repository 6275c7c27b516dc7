"""The protocol's versions, headers and error replies. The server and the stdio bridge share these."""

import base64
import re
from contextlib import suppress
from enum import IntEnum
from typing import Any

Json = dict[str, Any]

CURRENT = "2026-07-28"
"""It has no handshake: each request names its version in `_meta`, and repeats that and its method in headers."""
WITH_HANDSHAKE = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
WITH_BATCHES = "2025-03-26"

META = "io.modelcontextprotocol/"
VERSION_HEADER = "mcp-protocol-version"
NAME_HEADER = "mcp-name"

_ENCODED = re.compile(r"=\?base64\?(.*)\?=")


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    HEADER_MISMATCH = -32020
    UNSUPPORTED_VERSION = -32022


def error_reply(request_id: str | int | None, code: Code, message: str, data: Json | None = None) -> Json:
    error: Json = {"code": code.value, "message": message}
    return {"jsonrpc": "2.0", "id": request_id, "error": error | ({"data": data} if data else {})}


def part(holder: Json, name: str) -> Json:
    value = holder.get(name)
    return value if isinstance(value, dict) else {}


def routing_headers(message: Json) -> dict[str, str]:
    """The headers that must come with a request of the current version. One of an earlier version has none."""
    params = part(message, "params")
    version = part(params, "_meta").get(f"{META}protocolVersion")
    name = params.get("name") if message.get("method") == "tools/call" else None
    values = {VERSION_HEADER: version, "mcp-method": message.get("method"), NAME_HEADER: name}
    return {key: _in_header(value) for key, value in values.items() if isinstance(value, str) and version is not None}


def respelt(sent: str) -> str:
    """A header as `routing_headers` would write it. A client may also put a plain value in base64."""
    if encoded := _ENCODED.fullmatch(sent):
        with suppress(ValueError):
            return _in_header(base64.b64decode(encoded[1], validate=True).decode())
    return sent


def _in_header(value: str) -> str:
    if value.isascii() and value.isprintable() and value == value.strip() and not _ENCODED.fullmatch(value):
        return value
    return f"=?base64?{base64.b64encode(value.encode(errors='replace')).decode()}?="
