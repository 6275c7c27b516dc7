"""Tell an export, ours or mem0's, from a document, and read it as rows for `POST /v1/memories/import`."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from counterfoil.domain.times import parse_time
from counterfoil.entrypoints.cli.errors import CommandError
from counterfoil.entrypoints.cli.importing import mem0
from counterfoil.entrypoints.cli.output import Json
from counterfoil.features.imports.exports import is_our_page, is_our_row

FORMAT = "agentics-memories/1"
MAX_EXPORT_BYTES = 512 * 1024 * 1024
HEAD_BYTES = 4096

Row = Json | CommandError
"""A memory to send, or why it is left out."""

_NOT_LIVE = ("superseded", "forgotten", "expired", "earlier_version")
_ZIP_START = b"PK\x03\x04"
_BACKUP_MEMBER = "memories.json"
_JSON_NAMES = (".json", ".jsonl", ".ndjson")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_SPACE = re.compile(r"[\s\ufeff]*")
_MARKS = re.compile(r'"format"\s*:\s*"agentics-memories/|"(memory|content_hash)"\s*:\s*"')


def may_be_export(head: bytes) -> bool:
    return head.startswith(_ZIP_START) or _JSON_START.match(_text_at_start(head)) is not None


def parse_export(data: bytes, name: str) -> list[Row] | None:
    """Parse an export into rows, or return None if the data is a document."""
    if data.startswith(_ZIP_START):
        return _rows_in_zip(data)
    # The name gives away an export that has something in front of it, such as a comment or a Markdown fence.
    if not (may_be_export(data[:HEAD_BYTES]) or name.lower().endswith(_JSON_NAMES)):
        return None
    try:
        values = json_values(data)
    except (ValueError, RecursionError) as error:
        # Stored as one text, a damaged export would pass for a success.
        if _MARKS.search(_text_at_start(data)):
            cause = "UTF-8 or UTF-16 text" if isinstance(error, UnicodeError) else f"whole JSON ({error})"
            message = f"It looks like an export, but is not {cause}. Export it again, or use --as-documents."
            raise CommandError("damaged_export", message) from None
        return None
    if not any(is_our_page(value) or is_our_row(value) or mem0.recognizes(value) for value in values):
        return None
    return [row for value in values for row in _rows_of(value)]


def json_values(data: bytes) -> list[Any]:
    """Parse JSON or JSON Lines into its values, with the items of a list in place of the list."""
    values = _values_in(data.decode(json.detect_encoding(data)))
    return [each for value in values for each in (value if isinstance(value, list) else [value])]


def reject_unless_live(row: Row) -> Row:
    """Turn a row that is not live into an error, so that its text is never sent."""
    if isinstance(row, dict) and (state := row.get("state")) in _NOT_LIVE:
        return CommandError("not_live", f"Its state is {state}, and only live memories are imported.")
    try:
        expiry = parse_time(row["expires_at"]) if isinstance(row, dict) else None
    except (KeyError, ValueError):
        return row  # it has no expiry, or one that the API will refuse by name
    if expiry and expiry <= datetime.now(UTC):
        return CommandError("not_live", "It has expired.")
    return row


def _text_at_start(data: bytes) -> str:
    return data[:HEAD_BYTES].decode(json.detect_encoding(data), errors="replace")


def _values_in(text: str) -> Iterator[Any]:
    """Parse one JSON value, or several in a row: pages that were saved one after another, or JSON Lines."""
    decoder, place = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        value, place = decoder.raw_decode(text, space.end())
        yield value


def _rows_of(value: Any) -> list[Row]:
    if is_our_page(value):
        return _our_rows(value)
    return [value] if is_our_row(value) else mem0.rows_of(value)


def _our_rows(page: Json) -> list[Row]:
    if page["format"] != FORMAT:
        raise CommandError("unsupported_file", f"Its format is {page['format']}, and this version reads only {FORMAT}.")
    if not isinstance(page.get("data"), list):
        raise CommandError("damaged_export", "The export has no `data` list.")
    return [
        row if isinstance(row, dict) else CommandError("invalid_request", "It is not a JSON object.")
        for row in page["data"]
    ]


def _rows_in_zip(data: bytes) -> list[Row] | None:
    """Read the zip that OpenMemory, mem0's own app, exports. Return None for any other zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = next((each for each in archive.infolist() if each.filename.split("/")[-1] == _BACKUP_MEMBER), None)
            if member is None:
                return None
            if member.file_size > MAX_EXPORT_BYTES:
                raise CommandError(
                    "content_too_large", f"Its {_BACKUP_MEMBER} is over {MAX_EXPORT_BYTES // 2**20} MiB."
                )
            with archive.open(member) as file:
                inside = file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError) as error:
        raise CommandError("unsupported_file", f"The zip file cannot be read: {error}") from None
    return None if inside.startswith(_ZIP_START) else parse_export(inside, _BACKUP_MEMBER)
