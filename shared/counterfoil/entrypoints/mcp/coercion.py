"""Convert a tool's arguments to the types that it declares.

Clients and proxies send numbers, booleans, objects and lists as strings, and fill unused arguments with empty strings.
A model cannot correct that.
"""

from typing import Any

from counterfoil.entrypoints.http.arguments import from_json_text
from counterfoil.entrypoints.mcp.wire import Json


def coerce(value: Any, schema: Json) -> Any:
    """Return the value in its JSON schema's type. One that cannot be converted is left for validation to refuse."""
    kind = schema.get("type")
    if kind == "string":
        return str(value) if type(value) is int else value
    if kind and isinstance(value, str):
        value = from_json_text(value.lower() if kind == "boolean" else value)
    if kind == "integer" and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, dict) and "properties" in schema:
        return {
            name: coerce(each, schema["properties"].get(name, {}))
            for name, each in value.items()
            if each != "" or name in schema.get("required", ())
        }
    return value
