"""Convert the message objects of model providers' SDKs to JSON. The server reads each provider's shape."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel


def plain_messages(messages: Iterable[object]) -> list[Any]:
    if isinstance(messages, str | bytes | Mapping | BaseModel):
        raise TypeError("`messages` is a list. Put a single message or response in one.")
    return [_plain(message) for message in messages]


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        # Not `model_dump()`: an SDK builds its responses unvalidated, and dumping those can warn or drop fields.
        return _plain({name: each for name, each in value if each is not None and name != "sdk_http_response"})
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        # A LangChain tool's `artifact` can be any object, and is not part of the chat.
        is_tool_message = "tool_call_id" in value and value.get("type") == "tool"
        return {name: _plain(each) for name, each in value.items() if not (is_tool_message and name == "artifact")}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return b64encode(value).decode() if isinstance(value, bytes | bytearray) else value
