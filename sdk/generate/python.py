"""Generate the Python SDK: its types with datamodel-code-generator, and a method for each route."""

import json
import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator

from sdk.generate.spec import Api, Operation, Schema, document_of, fields_of, name_of, object_of, union

_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
_COMMON_FLAGS = (
    "--input-file-type=openapi",
    "--target-python-version=3.11",
    "--disable-future-imports",
    "--enum-field-as-literal=all",
    "--use-type-alias",
    "--use-schema-description",
    "--use-field-description",
    "--use-single-line-docstring",
    "--formatters=builtin",
)
_ROUTES_HEADER = '''\
# mypy: disable-error-code="no-any-return"
# ruff: noqa: A002
"""A method for each route that an API key can call."""

from collections.abc import AsyncIterator, Sequence
from typing import Literal, Unpack

from counterfoil_client import models, params
from counterfoil_client.base import Options
from counterfoil_client.connection import Connection, Route, segment
from counterfoil_client.sync_async import iterator, operation

class Routes:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
'''


def modules(api: Api) -> dict[str, str]:
    methods = (line for operation in api.operations for line in _methods(operation))
    return {
        "models.py": _models(api),
        "params.py": _params(api),
        "routes.py": _ROUTES_HEADER + textwrap.indent("\n".join(methods), "    "),
    }


def _models(api: Api) -> str:
    return _run_generator(
        document_of(api.responses, lambda schema: schema),
        "The API's responses, as pydantic models.",
        "--output-model-type=pydantic_v2.BaseModel",
        "--base-class=counterfoil_client.base.ResponseModel",
        "--output-datetime-class=datetime",
        # So that a newer server's new value does not break an older client.
        "--ignore-enum-constraints",
    )


def _params(api: Api) -> str:
    # Options are passed as keyword arguments, so `from` is spelled `from_`.
    options = {
        name: object_of(field._replace(name=_identifier(field.name)) for field in fields_of(schema))
        for name, schema in api.options.items()
    }
    return _run_generator(
        document_of(api.requests | options, _as_param),
        "The API's request bodies and each method's options, as TypedDicts.",
        "--output-model-type=typing.TypedDict",
        f"--base-class-map={json.dumps(dict.fromkeys(options, 'counterfoil_client.base.Options'))}",
        "--use-total-false-for-typed-dict",
        "--use-generic-container-types",
    )


def _as_param(schema: Schema) -> Schema:
    """Let a time be a `datetime` or a string, and let an optional field be None."""
    if schema.get("format") == "date-time":
        return _either(schema, {"customTypePath": "datetime.datetime"}, {"type": "string"})
    for name, field in schema.get("properties", {}).items():
        if name not in schema.get("required", ()):
            schema["properties"][name] = _either(field, *field.get("anyOf", [field]), {"type": "null"})
    return schema


def _either(original: Schema, *choices: Schema) -> Schema:
    return {"anyOf": list(choices), "description": original.get("description", "")}


def _run_generator(document: Schema, docstring: str, *flags: str) -> str:
    header = f'--custom-file-header=# ruff: noqa: E501\n"""{docstring}"""'
    command = [sys.executable, "-m", "datamodel_code_generator", *_COMMON_FLAGS, header, *flags]
    given = json.dumps(document)
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def _methods(operation: Operation) -> Iterator[str]:
    options = f"params.{operation.options_name}" if operation.optional else "Options"
    arguments = {_identifier(field.name): _annotation(field.schema, "params") for field in operation.required}
    signature = ", ".join(["self", *map(": ".join, arguments.items()), f"**options: Unpack[{options}]"])
    response = _annotation(operation.response, "models")
    path = re.sub(r"\{(\w+)\}", r"{segment(\1)}", operation.path)
    query = f", query={tuple(operation.query)!r}" if operation.query else ""
    route = f"    route = Route({operation.method!r}, f{path!r}, {response}, {options}{query})"
    required = "".join(f", {name}={name}" for name in arguments if name not in operation.path_names)

    yield f"@operation\nasync def {operation.name}({signature}) -> {response}:"
    yield from textwrap.wrap(f'"""{operation.summary}."""', 112, initial_indent="    ", subsequent_indent="    ")
    yield f"{route}\n    return await self._connection.call(route, options{required})"
    if operation.row:
        row = _annotation(operation.row, "models")
        yield f"@iterator\ndef {operation.iterator_name}({signature}) -> AsyncIterator[{row}]:"
        yield f'    """Every row of `{operation.name}`, fetched a page at a time."""'
        yield f"{route}\n    return self._connection.rows(route, options{required})"


def _annotation(schema: Schema, module: str) -> str:
    """Spell the type of a method's positional argument or result."""
    if "$ref" in schema:
        return f"{module}.{name_of(schema)}"
    if "anyOf" in schema:
        return union(_annotation(each, module) for each in schema["anyOf"])
    if "enum" in schema or "const" in schema:
        return f"Literal{schema.get('enum') or [schema['const']]}"
    return f"Sequence[{_annotation(schema['items'], module)}]" if "items" in schema else _SCALARS[schema["type"]]


def _identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name
