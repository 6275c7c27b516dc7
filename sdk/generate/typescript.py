"""Generate the TypeScript SDK: its types with openapi-typescript, and a method for each route."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from sdk.generate.spec import Api, Operation, Schema, document_of, name_of, pascal, union

_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}
_TYPES_HEADER = """\
import type { CallOptions } from "../connection.js";
import type { components } from "./schema.js";

type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];
"""
_ROUTES_HEADER = """\
import { type CallOptions, type Connection, segment } from "../connection.js";
import type * as api from "./types.js";

/** A method for each route that an API key can call. */
export class Routes {
  constructor(protected readonly connection: Connection) {}"""


def modules(api: Api, project: Path) -> dict[str, str]:
    methods = (line for operation in api.operations for line in _methods(operation))
    return {
        "schema.ts": _schema(api, project),
        "types.ts": "\n".join([_TYPES_HEADER, *_named_types(api)]),
        "routes.ts": "\n".join([_ROUTES_HEADER, *methods, "}"]),
    }


def _schema(api: Api, project: Path) -> str:
    # The script lets a `date-time` be a Date, which is true only of what is sent.
    document = document_of(api.responses, lambda schema: {key: schema[key] for key in schema if key != "format"})
    requests = document_of(api.requests | api.options, lambda schema: schema)
    document["components"]["schemas"] |= requests["components"]["schemas"]
    command, given = ["node", str(project / "scripts/schema.js")], json.dumps(document)
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def _named_types(api: Api) -> Iterator[str]:
    """Export each schema by name. An interface keeps its name in editors and error messages, which an alias loses."""
    for name, schema in (api.requests | api.responses).items():
        if description := schema.get("description"):
            yield _comment(description)
        if "properties" in schema:
            yield f'export interface {name} extends Schema<"{name}"> {{}}'
        else:
            yield f'export type {name} = Schema<"{name}">;'
    for name in api.options:
        yield f'export interface {name} extends Schema<"{name}">, CallOptions {{}}'


def _methods(operation: Operation) -> Iterator[str]:
    options = f"api.{operation.options_name}" if operation.optional else "CallOptions"
    arguments = (f"{field.name}: {_annotation(field.schema)}" for field in operation.required)
    signature = ", ".join([*arguments, f"options: {options} = {{}}"])
    path = re.sub(r"\{(\w+)\}", r"${segment(\1)}", operation.path)
    required = "".join(f", {field.name}" for field in operation.required if field.name not in operation.path_names)
    given = f"{{ ...options{required} }}" if required else "options"
    query = f", {json.dumps(operation.query)}" if operation.query else ""
    call = f'("{operation.method}", `{path}`, {given}{query});\n  }}'

    yield f"\n  {_comment(f'{operation.summary}.')}"
    yield f"  async {_camel(operation.name)}({signature}): Promise<{_annotation(operation.response)}> {{"
    yield f"    return this.connection.call{call}"
    if operation.row:
        yield f"\n  /** Every row of `{_camel(operation.name)}`, fetched a page at a time. */"
        yield f"  {_camel(operation.iterator_name)}({signature}): AsyncGenerator<{_annotation(operation.row)}> {{"
        yield f"    return this.connection.rows{call}"


def _annotation(schema: Schema) -> str:
    """Spell the type of a method's positional argument or result."""
    if "$ref" in schema:
        return f"api.{name_of(schema)}"
    if "anyOf" in schema:
        return union(map(_annotation, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return union(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        item = _annotation(schema["items"])
        return f"({item})[]" if " | " in item else f"{item}[]"
    return _SCALARS[schema["type"]]


def _camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def _comment(text: str) -> str:
    return f"/** {' '.join(text.replace('*/', '* /').split())} */"
