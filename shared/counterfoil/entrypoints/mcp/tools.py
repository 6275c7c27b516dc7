"""How a tool is declared, described and called. As with a route, its function's signature and docstring say it all."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from pydantic import BaseModel, ValidationError

from counterfoil.common.observability import logger
from counterfoil.domain.errors import CounterfoilError, Forbidden, Invalid, NotFound, OverPlan, Paused, Unavailable
from counterfoil.domain.principal import Permission, authorize
from counterfoil.domain.schemas import ResponseBody, compact_json, invalid_request
from counterfoil.entrypoints.mcp.connections import Connection
from counterfoil.entrypoints.mcp.wire import Json

_ADVICE_BY_CODE = {
    "approval_required": "Tell the user. Once it is approved, call again with the same arguments and this approval_id.",
    "version_conflict": "Call recall to read what changed, then update with the new version.",
    "content_rejected": "Leave the sensitive value out, and call again.",
    "scope_required": "Call again with `scope`.",
}
_ADVICE_BY_KIND = {
    Paused: "Do not retry. Tell the user; recall, get_context and forget still work.",
    OverPlan: "Do not retry. Tell the user; recall, get_context and forget still work.",
    Invalid: "Correct the arguments, and call again.",
    NotFound: "Check the id or name.",
    Forbidden: "The same call will be refused again.",
}


class ToolAnswer(ResponseBody):
    def as_text(self) -> str:
        return self.model_dump_json()


@dataclass(frozen=True)
class Tool:
    run: Callable[[Connection, Any], ToolAnswer]
    title: str
    shown: Mapping[str, str]
    """The arguments that a model is told of, and what it is told. The rest of the use case's fields work too."""
    read_only: bool = False
    destructive: bool = False
    idempotent: bool = True
    open_world: bool = False

    @property
    def name(self) -> str:
        return self.run.__name__

    def described(self, without: Collection[str]) -> Json:
        takes, gives = self._schemas
        properties = {
            name: takes["properties"][name] | {"description": meaning}
            for name, meaning in self.shown.items()
            if name not in without
        }
        return {
            "name": self.name,
            "title": self.title,
            "description": " ".join((inspect.getdoc(self.run) or "").split()),
            "inputSchema": {"type": "object", "properties": properties, "required": takes.get("required", [])},
            "outputSchema": gives,
            "annotations": {
                "title": self.title,
                "readOnlyHint": self.read_only,
                "destructiveHint": self.destructive,
                "idempotentHint": self.idempotent,
                "openWorldHint": self.open_world,
            },
        }

    def call(self, connection: Connection, arguments: Json) -> Json:
        """A refusal is a result too, so that the model reads it."""
        try:
            connection.ctx.rate_limiter.enforce()
            authorize(connection.ctx.principal, Permission.READ if self.read_only else Permission.WRITE)
            answer = self.run(connection, self._parsed(connection.bound(arguments)))
        except CounterfoilError as refusal:
            if isinstance(refusal, Unavailable):
                logger.warning("A tool met an outage", tool=self.name, code=refusal.code)
            return {"content": [{"type": "text", "text": _explained(refusal)}], "isError": True}
        content = [{"type": "text", "text": answer.as_text()}]
        return {"content": content, "structuredContent": answer.model_dump(mode="json"), "isError": False}

    def _parsed(self, arguments: Json) -> BaseModel:
        try:
            return self._shapes["arguments"].model_validate(arguments)
        except ValidationError as error:
            raise invalid_request(error, "arguments") from None

    @cached_property
    def _shapes(self) -> dict[str, type[BaseModel]]:
        return get_type_hints(self.run)

    @cached_property
    def _schemas(self) -> tuple[Json, Json]:
        takes = self._shapes["arguments"].model_json_schema()
        gives = self._shapes["return"].model_json_schema(mode="serialization")
        return _plain(takes, takes.get("$defs", {}), nulls=False), _plain(gives, gives.get("$defs", {}), nulls=True)


def _plain(schema: Json, definitions: Json, *, nulls: bool) -> Json:
    """Without references, titles or optional nulls, which several models' tool formats refuse or pay tokens for."""
    if reference := schema.get("$ref"):
        schema = definitions[reference.rpartition("/")[2]] | schema
    if not nulls and len(kinds := [each for each in schema.get("anyOf", ()) if each != {"type": "null"}]) == 1:
        rest = {key: value for key, value in schema.items() if key != "anyOf"}
        return _plain(kinds[0] | rest, definitions, nulls=nulls)
    plain = {key: value for key, value in schema.items() if key not in ("$ref", "$defs", "title") and value is not None}
    if "properties" in plain:
        plain["properties"] = {key: _plain(each, definitions, nulls=nulls) for key, each in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = _plain(plain["items"], definitions, nulls=nulls)
    if "anyOf" in plain:
        plain["anyOf"] = [_plain(each, definitions, nulls=nulls) for each in plain["anyOf"]]
    return plain


def _explained(refusal: CounterfoilError) -> str:
    advice = _ADVICE_BY_CODE.get(refusal.code)
    advice = advice or next((each for kind, each in _ADVICE_BY_KIND.items() if isinstance(refusal, kind)), None)
    if refusal.retry_after is not None:
        advice = f"Wait {refusal.retry_after} s, then call again."
    details = {name: str(value) for name, value in refusal.details.items() if name not in ("field", "problems")}
    lines = (f"{refusal.code}: {refusal.message}", advice, compact_json(details) if details else None)
    return "\n".join(filter(None, lines))
