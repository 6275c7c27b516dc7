"""Read the operations of openapi.yaml that an API key can call, and the schemas that they use."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

Schema = dict[str, Any]

_CALL_OPTIONS = {"agent", "run", "idempotency_key", "signal"}


class Field(NamedTuple):
    name: str
    schema: Schema
    required: bool
    description: str


class Operation(NamedTuple):
    name: str
    method: str
    path: str
    summary: str
    fields: list[Field]
    """Path, query and body fields together. The required ones become positional arguments."""
    query: list[str]
    response: Schema
    row: Schema | None
    """The items of its pages, if it is paginated."""

    @property
    def required(self) -> list[Field]:
        return [field for field in self.fields if field.required]

    @property
    def optional(self) -> list[Field]:
        return [field for field in self.fields if not field.required]

    @property
    def path_names(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)

    @property
    def options_name(self) -> str:
        return f"{pascal(self.name)}Options"

    @property
    def iterator_name(self) -> str:
        return f"iter_{self.name.removeprefix('list_')}"


class Api:
    def __init__(self, document: Schema) -> None:
        self._schemas = {pascal(name): schema for name, schema in document["components"]["schemas"].items()}
        self.operations = [
            self._operation(method.upper(), path, operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
            if path.startswith("/v1/") and {"bearer": []} in operation["security"]
        ]
        self.requests = self._referenced([field.schema for each in self.operations for field in each.fields])
        self.responses = self._referenced([each.response for each in self.operations])
        self.options = {each.options_name: object_of(each.optional) for each in self.operations if each.optional}
        """A schema for each operation's optional fields."""

    def _operation(self, method: str, path: str, operation: Schema) -> Operation:
        given = [each for each in operation["parameters"] if each.get("in") in ("path", "query")]
        fields = [Field(each["name"], each["schema"], each["required"], each.get("description", "")) for each in given]
        query = [each["name"] for each in given if each["in"] == "query"]
        if body := operation.get("requestBody"):
            in_body = fields_of(self._schemas[name_of(_json_schema(body))])
            fields += [field for field in in_body if field.name not in query]
            # A field in both places means one thing, except in a PATCH: there the query finds, and the body changes.
            if method == "PATCH":
                fields += [field._replace(name=f"new_{field.name}") for field in in_body if field.name in query]
        names = [field.name for field in fields]
        if len(set(names) - _CALL_OPTIONS) < len(names):
            raise ValueError(f"{method} {path} has a field named as another one, or as an option of every call.")
        successes = [_json_schema(each) for status, each in operation["responses"].items() if status.startswith("2")]
        responses = [each for success in successes for each in success.get("anyOf", [success])]
        pages = [self._schemas[name_of(each)]["properties"] for each in responses]
        paged = "cursor" in query and all({"data", "next_cursor"} <= page.keys() for page in pages)
        row = {"anyOf": [page["data"]["items"] for page in pages]} if paged else None
        return Operation(
            operation["operationId"], method, path, operation["summary"], fields, query, {"anyOf": responses}, row
        )

    def _referenced(self, roots: list[Schema]) -> dict[str, Schema]:
        """Collect the named schemas that `roots` refer to, each after those that it uses."""
        found: dict[str, Schema] = {}
        for name in _names_in(roots):
            found |= self._referenced([self._schemas[name]]) | {name: self._schemas[name]}
        return found


def fields_of(schema: Schema) -> list[Field]:
    return [
        Field(name, each, name in schema.get("required", ()), each.get("description", ""))
        for name, each in schema["properties"].items()
    ]


def object_of(fields: Iterable[Field]) -> Schema:
    properties = {field.name: field.schema | {"description": field.description} for field in fields}
    return {"type": "object", "properties": properties}


def document_of(schemas: dict[str, Schema], adapt: Callable[[Schema], Schema]) -> Schema:
    """Make the OpenAPI document that a type generator reads. `adapt` is applied to every schema, innermost first."""
    components = {"schemas": {name: _type_only(schema, adapt) for name, schema in schemas.items()}}
    return {"openapi": "3.1.0", "info": {"title": "Counterfoil", "version": "1"}, "paths": {}, "components": components}


def _type_only(schema: Schema, adapt: Callable[[Schema], Schema]) -> Schema:
    """Drop defaults and constraints. They are the server's to apply, and a newer server's may differ."""
    kept: Schema = {key: schema[key] for key in ("type", "enum", "const", "required", "description") if key in schema}
    if schema.get("format") == "date-time":
        kept["format"] = "date-time"
    if "$ref" in schema:
        kept["$ref"] = f"#/components/schemas/{name_of(schema)}"
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        kept["anyOf"] = [_type_only(each, adapt) for each in choices]
    if "properties" in schema:
        kept["properties"] = {name: _type_only(each, adapt) for name, each in schema["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            kept[key] = _type_only(schema[key], adapt)
    return adapt(kept)


def name_of(reference: Schema) -> str:
    return pascal(reference["$ref"].rpartition("/")[2])


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[_-]", name))


def union(types: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(types))


def _json_schema(message: Schema) -> Schema:
    schema: Schema = message["content"]["application/json"]["schema"]
    return schema


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and "$ref" in value:
        yield name_of(value)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _names_in(each)
