"""Python: what is sent is a TypedDict, and what comes back a pydantic model."""

import keyword
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from sdk.generate.description import Api, Field, Operation, Schema, fields_of, name_of, pascal, union

_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_IMPORTS = """
from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, Required, TypeAlias, TypedDict, Unpack

import pydantic
"""


class _Types(NamedTuple):
    sent: bool
    module: str = ""

    def of(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self.module + name_of(schema)
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return union(map(self.of, choices))
        if "const" in schema:
            return f"Literal[{schema['const']!r}]"
        # An answer's enum stays a plain type, so that a newer server's new value does not break an older client.
        if "enum" in schema and self.sent:
            return f"Literal[{', '.join(map(repr, schema['enum']))}]"
        if schema.get("format") == "date-time":
            return "datetime | str" if self.sent else "datetime"
        if schema.get("type") == "array":
            return f"{'Sequence' if self.sent else 'list'}[{self.of(schema.get('items', {}))}]"
        if schema.get("type") == "object":
            values = schema.get("additionalProperties")
            return f"{'Mapping' if self.sent else 'dict'}[str, {self.of(values if isinstance(values, dict) else {})}]"
        return _SCALARS[schema["type"]] if "type" in schema else "Any"


def models(api: Api) -> Iterator[str]:
    yield f'"""What the API answers with."""\n{_IMPORTS}\nfrom counterfoil_client.shapes import Answer'
    types = _Types(sent=False)
    for name, schema in api.answered.items():
        if "properties" not in schema:
            yield f"{name}: TypeAlias = {types.of(schema)}"
            continue
        yield f"class {name}(Answer):"
        yield from _docstring(schema.get("description", ""))
        for field in fields_of(schema):
            annotation = types.of(field.schema if field.required else {"anyOf": _with_null(field.schema)})
            default = "" if field.required else "None"
            if keyword.iskeyword(field.name):
                default = f"pydantic.Field({default and 'default=None, '}alias={field.name!r})"
            yield f"    {_identifier(field.name)}: {annotation}{default and f' = {default}'}"
            yield from _docstring(field.description)


def params(api: Api) -> Iterator[str]:
    yield f'"""What the API takes."""\n{_IMPORTS}\nfrom counterfoil_client.shapes import Options'
    for name, schema in api.sent.items():
        if "properties" not in schema:
            yield f"{name}: TypeAlias = {_Types(sent=True).of(schema)}"
        elif any(map(keyword.iskeyword, schema["properties"])):
            members = ", ".join(f"{field.name!r}: {_member(field)}" for field in fields_of(schema))
            yield f"{name} = TypedDict({name!r}, {{{members}}}, total=False)"
        else:
            yield from _typed_dict(name, "TypedDict", fields_of(schema))
    for operation in api.operations:
        if operation.optional:
            yield from _typed_dict(_options_of(operation), "Options", operation.optional)


def routes(api: Api) -> Iterator[str]:
    yield '# mypy: disable-error-code="no-any-return"\n# ruff: noqa: A002'
    yield f'"""A method for each route that a key can call."""\n{_IMPORTS}'
    yield "from counterfoil_client import models, params"
    yield "from counterfoil_client.connection import Connection, Route, segment"
    yield "from counterfoil_client.shapes import Options"
    yield "from counterfoil_client.styles import iterator, operation"
    yield "class Routes:"
    yield "    def __init__(self, connection: Connection) -> None:\n        self._connection = connection"
    for operation in api.operations:
        yield textwrap.indent("\n".join(_methods(operation)), "    ")


def _methods(operation: Operation) -> Iterator[str]:
    sent, answered = _Types(True, "params."), _Types(False, "models.")
    options = f"params.{_options_of(operation)}" if operation.optional else "Options"
    names = [_identifier(field.name) for field in operation.required]
    arguments = (f"{name}: {sent.of(field.schema)}" for name, field in zip(names, operation.required, strict=True))
    signature = ", ".join(["self", *arguments, f"**options: Unpack[{options}]"])
    path = re.sub(r"\{(\w+)\}", r"{segment(\1)}", operation.path)
    query = [f"query={tuple(operation.query)!r}"] if operation.query else []
    route = [repr(operation.method), f"f{path!r}", answered.of(operation.answer), options, *query]
    required = "".join(f", {name}={name}" for name in names if name not in operation.path_names)
    built = f"    route = Route({', '.join(route)})"

    yield f"@operation\nasync def {operation.name}({signature}) -> {answered.of(operation.answer)}:"
    yield from _docstring(f"{operation.summary}.")
    yield f"{built}\n    return await self._connection.call(route, options{required})"
    if operation.row:
        yield f"@iterator\ndef {operation.iterator_name}({signature}) -> AsyncIterator[{answered.of(operation.row)}]:"
        yield f'    """Every row of `{operation.name}`, fetched a page at a time."""'
        yield f"{built}\n    return self._connection.rows(route, options{required})"


def _typed_dict(name: str, base: str, fields: list[Field]) -> Iterator[str]:
    yield f"class {name}({base}, total=False):"
    for field in fields:
        yield f"    {_identifier(field.name)}: {_member(field)}"
        yield from _docstring(field.description)


def _member(field: Field) -> str:
    if field.required:
        return f"Required[{_Types(sent=True).of(field.schema)}]"
    return _Types(sent=True).of({"anyOf": _with_null(field.schema)})


def _with_null(schema: Schema) -> list[Schema]:
    return [*schema.get("anyOf", [schema]), {"type": "null"}]


def _options_of(operation: Operation) -> str:
    return f"{pascal(operation.name)}Options"


def _identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def _docstring(text: str) -> list[str]:
    escaped = text.replace("\\", "\\\\") + " " * text.endswith('"')
    return textwrap.wrap(f'"""{escaped}"""', 112, initial_indent="    ", subsequent_indent="    ") if text else []
