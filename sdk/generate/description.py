"""The part of openapi.yaml that a key can call, in the terms that both SDKs share."""

import re
from collections.abc import Iterable, Iterator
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
    """Those of the path, the query and the body together. The required ones become positional arguments."""
    query: list[str]
    answer: Schema
    row: Schema | None
    """What its pages hold, if it has a cursor."""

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
    def iterator_name(self) -> str:
        return f"iter_{self.name.removeprefix('list_')}"


class Api:
    def __init__(self, description: Schema) -> None:
        self._schemas = {pascal(name): schema for name, schema in description["components"]["schemas"].items()}
        self.operations = [
            self._operation(method.upper(), path, operation)
            for path, methods in description["paths"].items()
            for method, operation in methods.items()
            if path.startswith("/v1/") and {"bearer": []} in operation["security"]
        ]
        self.sent = self._reached([field.schema for each in self.operations for field in each.fields])
        self.answered = self._reached([each.answer for each in self.operations])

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
        answers = [each for success in successes for each in success.get("anyOf", [success])]
        pages = [self._schemas[name_of(each)]["properties"] for each in answers]
        paged = "cursor" in query and all({"data", "next_cursor"} <= page.keys() for page in pages)
        row = {"anyOf": [page["data"]["items"] for page in pages]} if paged else None
        return Operation(
            operation["operationId"], method, path, operation["summary"], fields, query, {"anyOf": answers}, row
        )

    def _reached(self, roots: list[Schema]) -> dict[str, Schema]:
        """The named schemas that these lead to, each after those that it uses."""
        reached: dict[str, Schema] = {}
        for name in _names_in(roots):
            reached |= self._reached([self._schemas[name]]) | {name: self._schemas[name]}
        return reached


def fields_of(schema: Schema) -> list[Field]:
    return [
        Field(name, each, name in schema.get("required", ()), each.get("description", ""))
        for name, each in schema["properties"].items()
    ]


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
