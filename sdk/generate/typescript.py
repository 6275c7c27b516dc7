"""TypeScript: an interface for each schema, with fields named as the API names them."""

import json
import re
from collections.abc import Iterator

from sdk.generate.description import Api, Field, Operation, Schema, fields_of, name_of, pascal, union

_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def types(api: Api) -> Iterator[str]:
    yield '\nimport type { CallOptions } from "../connection.js";'
    for name, schema in (api.sent | api.answered).items():
        sent = name not in api.answered
        yield from ["", *_comment(schema.get("description", ""))]
        if "properties" in schema:
            yield from _interface(name, fields_of(schema), sent)
        else:
            yield f"export type {name} = {_type(schema, sent)};"
    for operation in api.operations:
        if operation.optional:
            yield from [
                "",
                *_interface(f"{pascal(operation.name)}Options extends CallOptions", operation.optional, True),
            ]


def routes(api: Api) -> Iterator[str]:
    yield '\nimport { type CallOptions, type Connection, segment } from "../connection.js";'
    yield 'import type * as api from "./types.js";'
    yield "\n/** A method for each route that a key can call. */\nexport class Routes {"
    yield "  constructor(protected readonly connection: Connection) {}"
    for operation in api.operations:
        yield from _methods(operation)
    yield "}"


def _methods(operation: Operation) -> Iterator[str]:
    options = f"api.{pascal(operation.name)}Options" if operation.optional else "CallOptions"
    arguments = (f"{field.name}: {_type(field.schema, True, 'api.')}" for field in operation.required)
    signature = ", ".join([*arguments, f"options: {options} = {{}}"])
    path = re.sub(r"\{(\w+)\}", r"${segment(\1)}", operation.path)
    required = "".join(f", {field.name}" for field in operation.required if field.name not in operation.path_names)
    given = f"{{ ...options{required} }}" if required else "options"
    query = f", {json.dumps(operation.query)}" if operation.query else ""
    call = f'("{operation.method}", `{path}`, {given}{query});\n  }}'

    yield from ["", *_comment(f"{operation.summary}.", "  ")]
    yield f"  async {_camel(operation.name)}({signature}): Promise<{_type(operation.answer, False, 'api.')}> {{"
    yield f"    return this.connection.call{call}"
    if operation.row:
        row = _type(operation.row, False, "api.")
        yield f"\n  /** Every row of `{_camel(operation.name)}`, fetched a page at a time. */"
        yield f"  {_camel(operation.iterator_name)}({signature}): AsyncGenerator<{row}> {{"
        yield f"    return this.connection.rows{call}"


def _interface(heading: str, fields: list[Field], sent: bool) -> Iterator[str]:
    yield f"export interface {heading} {{"
    for field in fields:
        yield from _comment(field.description, "  ")
        yield f"  {field.name}{'' if field.required else '?'}: {_type(field.schema, sent)};"
    yield "}"


def _type(schema: Schema, sent: bool, module: str = "") -> str:
    if "$ref" in schema:
        return module + name_of(schema)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return union(_type(each, sent, module) for each in choices)
    if "const" in schema or "enum" in schema:
        return union(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if schema.get("format") == "date-time" and sent:
        return "Date | string"
    if schema.get("type") == "array":
        item = _type(schema.get("items", {}), sent, module)
        return f"({item})[]" if " | " in item else f"{item}[]"
    if schema.get("type") == "object":
        values = schema.get("additionalProperties")
        return f"Record<string, {_type(values if isinstance(values, dict) else {}, sent, module)}>"
    return _SCALARS[schema["type"]] if "type" in schema else "unknown"


def _camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def _comment(text: str, indent: str = "") -> list[str]:
    return [f"{indent}/** {' '.join(text.replace('*/', '* /').split())} */"] if text else []
