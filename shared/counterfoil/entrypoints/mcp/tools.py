"""Describe and call a tool. As with a route, its function's signature and docstring are its public description."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from counterfoil.common.observability import logger
from counterfoil.domain.errors import CounterfoilError, Forbidden, Invalid, NotFound, OverPlan, Paused, Unavailable
from counterfoil.domain.principal import Permission, authorize
from counterfoil.domain.schemas import Label, QueryParams, ResponseBody, compact_json, invalid_request
from counterfoil.entrypoints.mcp.wire import Json
from counterfoil.features.context import RequestContext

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


class Binding(QueryParams):
    """The namespace and scope that the endpoint's URL binds a client to."""

    # A misspelt `scope` must not leave a connection unbound.
    model_config = ConfigDict(extra="forbid")

    namespace: Label | None = Field(default=None, description="An id or a name. Every tool keeps to it.")
    scope: Label | None = Field(default=None, description="Every tool keeps to it.")


@dataclass(frozen=True)
class Connection:
    """The caller of a tool."""

    ctx: RequestContext
    fixed: dict[str, str]
    """The arguments that the URL gives, which a model neither sees nor changes."""

    def bind(self, arguments: Json) -> Json:
        """Add the fixed arguments. Raises `Forbidden` if the call names other values for them."""
        for name, value in self.fixed.items():
            given = arguments.get(name)
            if given not in (None, value) and not (
                name == "namespace" and given == self.ctx.principal.namespace(value).name
            ):
                raise Forbidden(f"{name}_fixed", f"This connection keeps to one {name}. Call again without `{name}`.")
        return arguments | self.fixed


class ToolResult(ResponseBody):
    """What a tool returns. It is sent both as structured content and as text."""

    def as_text(self) -> str:
        return self.model_dump_json()


@dataclass(frozen=True)
class Tool:
    """One MCP tool. It is named after its function."""

    handler: Callable[[Connection, Any], ToolResult]
    title: str
    descriptions: Mapping[str, str]
    """The arguments that a model is told of, and what it is told. The rest of the use case's fields work too."""
    read_only: bool = False
    destructive: bool = False
    idempotent: bool = True
    open_world: bool = False

    @property
    def name(self) -> str:
        return self.handler.__name__

    def describe(self, without: Collection[str]) -> Json:
        """Return the tool's entry in `tools/list`, leaving out these arguments."""
        input_schema, output_schema = self._schemas
        properties = {
            name: input_schema["properties"][name] | {"description": description}
            for name, description in self.descriptions.items()
            if name not in without
        }
        return {
            "name": self.name,
            "title": self.title,
            "description": " ".join((inspect.getdoc(self.handler) or "").split()),
            "inputSchema": {"type": "object", "properties": properties, "required": input_schema.get("required", [])},
            "outputSchema": output_schema,
            "annotations": {
                "title": self.title,
                "readOnlyHint": self.read_only,
                "destructiveHint": self.destructive,
                "idempotentHint": self.idempotent,
                "openWorldHint": self.open_world,
            },
        }

    def call(self, connection: Connection, arguments: Json) -> Json:
        """Run the tool. An error becomes a result too, so that the model reads it."""
        try:
            connection.ctx.rate_limiter.enforce()
            authorize(connection.ctx.principal, Permission.READ if self.read_only else Permission.WRITE)
            result = self.handler(connection, self._validate(connection.bind(arguments)))
        except CounterfoilError as error:
            if isinstance(error, Unavailable):
                logger.warning("A tool met an outage", tool=self.name, code=error.code)
            return {"content": [{"type": "text", "text": _error_text(error)}], "isError": True}
        content = [{"type": "text", "text": result.as_text()}]
        return {"content": content, "structuredContent": result.model_dump(mode="json"), "isError": False}

    def _validate(self, arguments: Json) -> BaseModel:
        try:
            return self._type_hints["arguments"].model_validate(arguments)
        except ValidationError as error:
            raise invalid_request(error, "arguments") from None

    @cached_property
    def _type_hints(self) -> dict[str, type[BaseModel]]:
        return get_type_hints(self.handler)

    @cached_property
    def _schemas(self) -> tuple[Json, Json]:
        input_schema = self._type_hints["arguments"].model_json_schema()
        output_schema = self._type_hints["return"].model_json_schema(mode="serialization")
        return (
            _simplify_schema(input_schema, input_schema.get("$defs", {}), nulls=False),
            _simplify_schema(output_schema, output_schema.get("$defs", {}), nulls=True),
        )


def connect(ctx: RequestContext, binding: Binding) -> Connection:
    """Confine the caller to the binding's namespace and scope."""
    fixed = binding.model_dump(exclude_none=True)
    if binding.namespace:
        namespace = ctx.principal.namespace(binding.namespace)
        # With no other in the catalog, ids from other namespaces are out of reach too.
        ctx = replace(ctx, principal=replace(ctx.principal, catalog={namespace.id: namespace}))
        fixed["namespace"] = namespace.id
    return Connection(ctx, fixed)


def _simplify_schema(schema: Json, definitions: Json, *, nulls: bool) -> Json:
    """Drop references, titles and optional nulls, which several models' tool formats reject or pay tokens for."""
    if reference := schema.get("$ref"):
        schema = definitions[reference.rpartition("/")[2]] | schema
    if not nulls and len(kinds := [each for each in schema.get("anyOf", ()) if each != {"type": "null"}]) == 1:
        rest = {key: value for key, value in schema.items() if key != "anyOf"}
        return _simplify_schema(kinds[0] | rest, definitions, nulls=nulls)
    plain = {key: value for key, value in schema.items() if key not in ("$ref", "$defs", "title") and value is not None}
    if "properties" in plain:
        plain["properties"] = {
            key: _simplify_schema(each, definitions, nulls=nulls) for key, each in plain["properties"].items()
        }
    if "items" in plain:
        plain["items"] = _simplify_schema(plain["items"], definitions, nulls=nulls)
    if "anyOf" in plain:
        plain["anyOf"] = [_simplify_schema(each, definitions, nulls=nulls) for each in plain["anyOf"]]
    return plain


def _error_text(error: CounterfoilError) -> str:
    """Explain an error to a model, with advice on what to do next."""
    advice = _ADVICE_BY_CODE.get(error.code)
    advice = advice or next((text for kind, text in _ADVICE_BY_KIND.items() if isinstance(error, kind)), None)
    if error.retry_after is not None:
        advice = f"Wait {error.retry_after} s, then call again."
    details = {name: str(value) for name, value in error.details.items() if name not in ("field", "problems")}
    lines = (f"{error.code}: {error.message}", advice, compact_json(details) if details else None)
    return "\n".join(filter(None, lines))
