"""The interfaces that JSON Schema describes: the HTTP API and the settings."""

from counterfoil.adapters.aws.settings import OperatorSettings
from counterfoil.adapters.local.backend import LocalSettings
from infra.settings import StackSettings
from tests.contract.compatibility.breaks import LOWER_BOUNDS, UPPER_BOUNDS

_CONSTRAINTS = (*LOWER_BOUNDS, *UPPER_BOUNDS, "pattern", "format")


def http_api(description):
    reader = _Reader(description)
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            reader.read_operation(f"{method.upper()} {path}", operation)
    return reader.interface


def settings():
    interface = {}
    for home, model in {"serve": LocalSettings, "AWS": OperatorSettings, "deploy": StackSettings}.items():
        schema = model.model_json_schema()
        reader = _Reader(schema)
        reader.interface[home] = {}
        for name, field in schema["properties"].items():
            setting = f"{model.model_config['env_prefix']}{name}".upper()
            reader.read_input(f"{home} > {setting}", field, name in schema.get("required", ()))
        interface |= reader.interface
    return interface


class _Reader:
    def __init__(self, document):
        self._document, self.interface = document, {}

    def read_operation(self, name, operation):
        credentials = [scheme for way in operation["security"] for scheme in way] or ["any"]
        self.interface[name] = {"id": operation["operationId"], "accepts": credentials}
        for each in map(self._resolved, operation["parameters"]):
            self.read_input(f"{name} > {each['in']} {each['name']}", each["schema"], each.get("required"))
        body = operation.get("requestBody", {})
        for media, each in body.get("content", {}).items():
            self.read_input(f"{name} > body {media}", each.get("schema", {}), body.get("required"))
        for status, answer in operation["responses"].items():
            for media, each in self._resolved(answer).get("content", {}).items():
                gives = self._types(each.get("schema", {}), "answered")
                if status < "400":  # a route may stop refusing
                    self.interface[f"{name} > {status} {media}"] = {"gives": gives}

    def read_input(self, name, schema, required):
        facts = {"accepts": self._types(schema, "sent"), "required": required or None, "default": schema.get("default")}
        for branch in schema.get("anyOf", [schema]):
            facts |= {fact: branch[fact] for fact in _CONSTRAINTS if fact in branch}
        self.interface[name] = {fact: value for fact, value in facts.items() if value is not None}

    def _types(self, schema, way):
        if "$ref" in schema:
            return [self._read_object(schema["$ref"].rpartition("/")[2], self._resolved(schema), way)]
        if "anyOf" in schema:
            return sorted({each for branch in schema["anyOf"] for each in self._types(branch, way)})
        kind = schema.get("type", "any")
        if isinstance(inner := schema.get("items", schema.get("additionalProperties")), dict):
            return [f"{kind} of {each}" for each in self._types(inner, way)]
        # An answer's enum may gain values: the Python SDK reads one as a plain string.
        choices = [schema["const"]] if "const" in schema else way == "sent" and schema.get("enum")
        return [f"{kind}={each}" for each in choices] if choices else [kind]

    def _read_object(self, title, schema, way):
        if (name := f"{title}, as {way}") not in self.interface:
            self.interface[name] = {}
            for field, each in schema.get("properties", {}).items():
                required = field in schema.get("required", ())
                if way == "sent":
                    self.read_input(f"{name} > {field}", each, required)
                else:
                    always = {"always": True} if required else {}
                    self.interface[f"{name} > {field}"] = {"gives": self._types(each, way), **always}
        return title

    def _resolved(self, part):
        if "$ref" not in part:
            return part
        found = self._document
        for step in part["$ref"].split("/")[1:]:
            found = found[step]
        return found
