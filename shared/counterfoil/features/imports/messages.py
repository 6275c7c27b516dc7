"""A chat message: one schema for what the OpenAI, Anthropic, Gemini, Bedrock, LangChain and Vercel AI SDKs emit."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from counterfoil.domain.schemas import Instant, Label, OptionalLabel, RequestBody, limit_keys
from counterfoil.features.imports.message_parts import (
    Fields,
    Piece,
    Reason,
    Text,
    fields_of,
    fields_with_text,
    first_of,
    read_content,
    unread_text,
)

TOOL = "tool"
MAX_PARTS = 1000

_ROLES = {
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model"), "assistant"),
    **dict.fromkeys(("tool", "function"), TOOL),
    **{role: role for role in ("system", "developer")},
}
_TIME_FIELDS = ("occurred_at", "timestamp", "created_at", "create_time", "created")
_METADATA_FIELDS = ("metadata", "additional_kwargs", "response_metadata")
_REASONING_FIELDS = ("reasoning", "reasoning_content", "reasoning_details", "thinking", "thinking_blocks")
_CALL_FIELDS = ("tool_calls", "function_call")
# The OpenAI Agents SDK gives this id to every item from another provider's model.
_PLACEHOLDER_ID = "__fake_id__"
_MAX_ENVELOPES = 4
_LANGCHAIN_CLASS = re.compile(r"Message(Chunk)?$")
_THINK_BLOCKS = re.compile(r"(\s*<(think|thinking|thought|reasoning)>.*?(</\2>|\Z))+\s*", re.DOTALL | re.IGNORECASE)
# Some chat templates put the opening tag in the prompt, so the reply has only the closing one.
_UNOPENED_THINK_BLOCK = re.compile(r"(?:(?!<think>|```).)*?\n</think>(?:\n\s*|\Z)", re.DOTALL)


def _as_text(given: Any) -> Any:
    return str(given) if type(given) is int else given


class Part(RequestBody):
    """A part of a message, as any of the providers' SDKs gives it."""

    type: str | None = None
    text: str = ""


class Message(RequestBody):
    """A message, a Responses item or a model's whole response, as the providers' SDKs give it."""

    model_config = ConfigDict(json_schema_extra=lambda schema: schema.pop("required"))

    role: Label = Field(description="May be left out where `type` implies it.")
    # Once validated: the texts that were read from the message, and a reason or an error for each other thing in it.
    content: Annotated[Any, PlainValidator(list, json_schema_input_type=str | Part | list[Part | str])] = Field(
        default="", description="Or `parts`."
    )
    id: Annotated[OptionalLabel, BeforeValidator(_as_text)] = Field(
        default=None, description="A message with an id is stored once in its run."
    )
    name: OptionalLabel = Field(default=None, description="Who spoke.")
    occurred_at: Instant | None = Field(
        default=None,
        validation_alias=AliasChoices(*_TIME_FIELDS),
        description="Or `timestamp`, `created_at`, `createdAt`, `create_time` or `created`.",
    )
    scope: OptionalLabel = Field(default=None, description="If given, it must be the request's.")
    user_id: Annotated[OptionalLabel, BeforeValidator(_as_text)] = Field(
        default=None, description="Not stored. With it, the request needs a `scope`."
    )

    def texts_by_role(self) -> dict[str, list[Text]]:
        """Group the texts into the speaker's own and those that tools returned."""
        by_role: dict[str, list[Text]] = {}
        for piece in self.content:
            if isinstance(piece, Text) and piece.text.strip():
                by_role.setdefault(TOOL if piece.from_tool else self.role, []).append(piece)
        return by_role

    @model_validator(mode="before")
    @classmethod
    def _normalize(cls, given: Any) -> Any:
        if isinstance(given, list) and len(given) == 2 and isinstance(given[0], str):  # LangChain's (role, content)
            given = {"role": given[0], "content": given[1]}
        if not isinstance(given, dict):
            return given
        fields = _unwrap(_layer(limit_keys(given)))
        role = _role_of(fields)
        try:
            pieces = list(_read_message(fields, role))
        except RecursionError:
            raise ValueError("is nested too deeply") from None
        return _time_of(fields) | {
            "role": role,
            "id": first_of(fields, "id", "message_id", "response_id", "uuid"),
            "name": fields.get("name") or fields_of(fields.get("author")).get("name"),
            "content": pieces,
            "scope": fields.get("scope"),
            "user_id": fields.get("user_id"),
        }


def _unwrap(fields: Fields) -> Fields:
    """Merge a message with the envelopes around it, which may hold its id and time."""
    for _ in range(_MAX_ENVELOPES):
        choices = first_of(fields, "choices", "candidates")
        if isinstance(choices, list) and choices:  # a ChatCompletion, or Gemini's response
            fields = {name: value for name, value in fields.items() if value is not choices}
            inner = {"role": "assistant", "has_alternatives": len(choices) > 1} | fields_of(choices[0])
        elif fields.get("object") == "response":  # the Responses API's, which repeats the request's settings
            kept = {name: fields[name] for name in ("id", "created_at") if name in fields}
            return kept | {"role": "assistant", "content": fields.get("output")}
        elif name := next((name for name in ("message", "data", "output", "content") if _wraps(fields, name)), None):
            inner = _layer(fields.pop(name))
        else:
            break
        fields |= inner
    return fields


def _layer(given: Fields) -> Fields:
    """Return the fields of a message or an envelope, without an id that names nothing."""
    fields = fields_of(given)
    if "lc" in fields and isinstance(path := fields.get("id"), list) and path:  # LangChain's dumpd()
        fields = {"type": path[-1]} | fields_of(fields.get("kwargs"))
    if fields.get("id") in ("", _PLACEHOLDER_ID):
        del fields["id"]
    return fields


def _wraps(fields: Fields, name: str) -> bool:
    """Tell whether this field holds the message itself."""
    inner = fields.get(name)
    if not isinstance(inner, dict):
        return False
    if name == "content":  # a Gemini candidate's, and not a single part or a tool's JSON
        return "parts" in inner and inner.keys() <= {"role", "parts"}
    return "content" not in fields and (name == "message" or ("message" if name == "output" else "content") in inner)


def _role_of(fields: Fields) -> Any:
    role = first_of(fields, "role", "sender") or fields_of(fields.get("author")).get("role")
    if role is not None:
        return _ROLES.get(role.lower(), role) if isinstance(role, str) else role
    if not isinstance(kind := fields.get("type"), str):
        return "user" if "parts" in fields else None  # Gemini's default
    if named := _ROLES.get(_LANGCHAIN_CLASS.sub("", kind).lower()):
        return named
    # A Responses item other than a message has no role.
    return None if kind in ("message", "text") else "assistant"


def _time_of(fields: Fields) -> Fields:
    for place in (fields, *(fields_of(fields.get(name)) for name in _METADATA_FIELDS)):
        if name := next((name for name in _TIME_FIELDS if place.get(name)), None):
            return {name: place[name]}
    return {}


def _read_message(fields: Fields, role: Any) -> Iterator[Piece]:
    kind = fields.get("type")
    is_item = isinstance(kind, str) and role == "assistant" and not fields.keys() & {"role", "sender", "author"}
    if is_item and _LANGCHAIN_CLASS.sub("", str(kind)).lower() not in _ROLES:
        pieces = _read_limited(fields)
    else:
        pieces = _read_fields(fields, in_tool=role == TOOL)
    is_model = role not in ("user", "system", "developer", TOOL)
    for piece in pieces:
        if is_model and isinstance(piece, Text) and not piece.from_tool:
            yield from _without_thinking(piece.text)
        else:
            yield piece


def _read_fields(fields: Fields, in_tool: bool) -> list[Piece]:
    content, parts = fields.get("content") or first_of(fields, "text", "content"), fields.get("parts")
    pieces = _read_limited(content, in_tool)
    # Vercel AI 4 repeats the text of `parts` in `content`.
    said = content if isinstance(content, str) else ""
    for piece in _read_limited(parts, in_tool):
        if not isinstance(piece, Text) or piece.from_tool or piece.text not in said:
            pieces.append(piece)
    if not parts and isinstance(invocations := fields.get("tool_invocations"), list):
        pieces += _read_limited([{"type": "tool-invocation", "toolInvocation": each} for each in invocations])
    if isinstance(files := first_of(fields, "experimental_attachments", "attachments"), list):
        pieces += _read_limited(
            [{"text": each.get("extracted_content")} | each | {"type": "file"} for each in map(fields_of, files)]
        )

    extras = fields_of(fields.get("additional_kwargs")) | fields
    spoken = extras.get("refusal"), fields_of(extras.get("audio")).get("transcript")
    pieces += [Text(text) for text in spoken if isinstance(text, str) and Text(text) not in pieces]
    for reason, names in (
        (Reason.REASONING, _REASONING_FIELDS),
        (Reason.TOOL_CALL, _CALL_FIELDS),
        (Reason.ALTERNATIVE, ("has_alternatives",)),
    ):
        if any(map(extras.get, names)):
            pieces.append(reason)

    if not pieces and content is None and parts is None and (unread := fields_with_text(fields)):
        pieces.append(unread_text("The message has no `content`, and", unread))
    return pieces


def _read_limited(content: Any, in_tool: bool = False) -> list[Piece]:
    pieces = list(islice(read_content(content, in_tool=in_tool), MAX_PARTS + 1))
    if len(pieces) > MAX_PARTS:
        raise ValueError(f"has over {MAX_PARTS} parts")
    return pieces


def _without_thinking(text: str) -> Iterator[Piece]:
    if block := _THINK_BLOCKS.match(text) or ("\n</think>" in text and _UNOPENED_THINK_BLOCK.match(text)):
        yield Reason.REASONING
        text = text[block.end() :]
    yield Text(text)
