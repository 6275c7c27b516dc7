"""Bundles and checkpoints, as people save them from a terminal or an editor."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from counterfoil.domain.errors import Invalid
from counterfoil.features.receipts.bundles import Bundle, OpenedBundle

_MAX_FILE_BYTES = 64 * 1024 * 1024


def read_bundle(path: Path) -> Bundle:
    saved = _object_in(_text_of(path), path)
    try:
        return (Bundle if saved.get("opening") is None else OpenedBundle).model_validate(saved)
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"][:3]))
        raise _bad(path, f"is not a bundle: {field}: {problem['msg']}") from None


def read_checkpoint(path: Path) -> tuple[str, str | None]:
    """The signed note, and the verifier key if one was saved with it."""
    text = _text_of(path).strip()
    if not text.startswith("{"):
        return "".join(f"{line}\n" for line in text.splitlines()), None
    saved = _object_in(text, path)
    note, key = saved.get("checkpoint"), saved.get("verifier_key")
    if not isinstance(note, str):
        raise _bad(path, "holds no `checkpoint`")
    return note, key if isinstance(key, str) else None


def read_handovers(path: Path) -> list[str]:
    notes = _object_in(_text_of(path), path).get("handovers")
    if not isinstance(notes, list) or not all(isinstance(note, str) for note in notes):
        raise _bad(path, "holds no `handovers`. Save the answer of GET /v1/log")
    return notes


def _text_of(path: Path) -> str:
    try:
        with path.expanduser().open("rb") as file:
            raw = file.read(_MAX_FILE_BYTES + 1)
        if len(raw) > _MAX_FILE_BYTES:
            raise _bad(path, f"is over the limit of {_MAX_FILE_BYTES} bytes")
        return raw.decode(json.detect_encoding(raw))
    except OSError as error:
        raise _bad(path, f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise _bad(path, "is not UTF-8 or UTF-16 text") from None


def _object_in(text: str, path: Path) -> dict[str, Any]:
    try:
        saved = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise _bad(path, f"is not valid JSON: {error}") from None
    if not isinstance(saved, dict):
        raise _bad(path, "does not hold a JSON object")
    if isinstance(refusal := saved.get("error"), dict):
        raise _bad(path, f"holds an error from the API, {refusal.get('code')!r}. Fetch it again")
    return saved


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # A reader could take the first value for the one that was verified.
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same name twice")
    return found


def _bad(path: Path, cause: str) -> Invalid:
    return Invalid("bad_file", f"{path} {cause}.")
