"""RFC 8785 JSON: the one spelling of a receipt that is hashed."""

import json
from decimal import Decimal
from typing import Any

_MAX_SAFE_INTEGER = 2**53 - 1


def canonical_json(value: Any) -> str:
    if isinstance(value, dict):
        names = sorted(value, key=lambda name: name.encode("utf-16-be"))
        return "{" + ",".join(f"{canonical_json(name)}:{canonical_json(value[name])}" for name in names) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical_json, value)) + "]"
    if isinstance(value, int) and abs(value) > _MAX_SAFE_INTEGER:
        raise ValueError("The receipt holds an integer too large for canonical JSON.")
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return _as_javascript_writes(Decimal(text)) if isinstance(value, float) else text


def _as_javascript_writes(number: Decimal) -> str:
    if not number:
        return "0"
    return format(number.normalize(), "f" if -7 < number.adjusted() < 21 else "e")
