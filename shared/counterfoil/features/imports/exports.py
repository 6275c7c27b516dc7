"""Recognize an export of memories, ours or mem0's, so that it is never stored as one document.

An export holds many end users' memories. As one text it would lose their scopes, and show each user all the others'.
"""

import json
import re
from typing import Any

from pydantic.alias_generators import to_camel

from counterfoil.domain.errors import Unsupported

_MEM0_NAMES = ("hash", "user_id", "agent_id", "run_id", "categories", "created_at")
_MEM0_FIELDS = {*_MEM0_NAMES, *map(to_camel, _MEM0_NAMES)}
_MARKS = re.compile(r'"(agentics-memories/|memory"|content_hash"|export_meta")')
_OUR_START = re.compile(r'[\s\ufeff]*\{\s*"format"\s*:\s*"agentics-memories/')
_OBJECT_START = re.compile(r'\{\s*"')
_MAX_SYNTAX_ERRORS = 100


def is_our_page(value: Any) -> bool:
    return isinstance(value, dict) and str(value.get("format")).startswith("agentics-memories/")


def is_our_row(value: Any) -> bool:
    return isinstance(value, dict) and {"content", "content_hash", "namespace_id"} <= value.keys()


def is_mem0_row(value: Any) -> bool:
    has_text = isinstance(value, dict) and isinstance(value.get("memory"), str)
    return has_text and not _MEM0_FIELDS.isdisjoint(value)


def is_openmemory_backup(value: Any) -> bool:
    return isinstance(value, dict) and {"export_meta", "user", "memories"} <= value.keys()


def check_not_export(content: str | bytes) -> None:
    """Raise `Unsupported` if a text or a file is an export, or a piece of one."""
    if isinstance(content, bytes):
        is_backup_zip = content.startswith(b"PK\x03\x04") and b"memories.json" in content
        found = is_backup_zip or _is_export(content.decode(json.detect_encoding(content), errors="replace"))
    else:
        found = _is_export(content)
    if found:
        raise Unsupported(
            "is_export",
            "This is an export of memories. Stored as one document, it would mix every user's memories. "
            "Import the file with `counterfoil import FILE`, or send a Counterfoil export to POST /v1/memories/import.",
        )


def _is_export(text: str) -> bool:
    """Tell whether exported JSON makes up most of the text. It may be cut short, and a page that quotes some is not."""
    if not _MARKS.search(text):
        return False
    if _OUR_START.match(text):
        return True
    found = False

    def notice(value: dict[str, Any]) -> dict[str, Any]:
        nonlocal found
        found = found or is_our_page(value) or is_our_row(value) or is_mem0_row(value) or is_openmemory_backup(value)
        return value

    # The hook sees every whole object, even in a value that turns out to be broken.
    decoder = json.JSONDecoder(object_hook=notice, parse_int=str, strict=False)
    place = exported = errors = 0
    while errors < _MAX_SYNTAX_ERRORS and (start := _OBJECT_START.search(text, place)):
        found = False
        try:
            place = decoder.raw_decode(text, start.start())[1]
        except json.JSONDecodeError as error:
            place, errors = max(error.pos, start.end()), errors + 1
        except RecursionError:
            break
        exported += place - start.start() if found else 0
    return 2 * exported > len(text.strip())
