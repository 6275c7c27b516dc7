"""A line from the client, read only as far as the bridge needs. The server says what is wrong with it."""

import json
from typing import Any

from counterfoil.entrypoints.mcp.wire import META_PREFIX, ErrorCode, Json, get_object, rpc_error

Reply = Json | list[Json]


class Line:
    def __init__(self, raw: bytes) -> None:
        value = json_in(raw)
        self.raw, self.is_batch, self.is_cancelled = raw, isinstance(value, list), False
        self.message: Json = value if isinstance(value, dict) else {}
        """Empty for a batch, and for what is no message."""
        self._messages: list[Json] = [self.message]
        if isinstance(value, list) and value:
            self._messages = [each if isinstance(each, dict) else {} for each in value]

    @property
    def wants_reply(self) -> bool:
        return not all(map(_is_notification, self._messages))

    @property
    def client_name(self) -> str | None:
        params = get_object(self.message, "params")
        name = (
            get_object(params, "clientInfo") or get_object(get_object(params, "_meta"), f"{META_PREFIX}clientInfo")
        ).get("name")
        return "".join(filter(str.isprintable, name))[:64].strip() or None if isinstance(name, str) else None

    def calls(self, tool: str) -> bool:
        return any(get_object(each, "params").get("name") == tool for each in self._messages)

    def failure(self, cause: str) -> Reply | None:
        asked = (each for each in self._messages if not _is_notification(each))
        errors = [rpc_error(each.get("id"), ErrorCode.INTERNAL_ERROR, cause) for each in asked]
        return errors if self.is_batch else next(iter(errors), None)


def json_in(raw: bytes) -> Any:
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        return None


def _is_notification(message: Json) -> bool:
    return "method" in message and "id" not in message
