"""Redacts JSON: its strings, its keys, its numbers, and values that their key gives away."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Literal

from pydantic import JsonValue

from counterfoil.redaction import KINDS, MARKER, Kind, Redacted
from counterfoil.redaction.accounts import is_card
from counterfoil.redaction.contacts import PHONE_WORDS, is_phone
from counterfoil.redaction.credentials import KEY_WORDS, PASSWORD_WORDS, is_credential
from counterfoil.redaction.text import fold, redact_text

_Cue = Literal["password", "key", "phone", "card"] | None
_Container = list[JsonValue] | dict[str, JsonValue]

# A cue ends its key: "db_password" holds a password, and "password_hint" and "max_tokens" do not.
_CUES: tuple[tuple[_Cue, re.Pattern[str]], ...] = (
    ("password", re.compile(rf"(?:(?:{PASSWORD_WORDS})s?|\Apwd)\Z")),
    ("key", re.compile(rf"(?:{KEY_WORDS}|api[_-]?keys|secrets|credentials?)\Z")),
    ("phone", re.compile(rf"(?<![a-z])(?:{PHONE_WORDS})[ _-]?(?:numbers?|num|no|番号|号码|号|번호|\d)?\Z")),
    ("card", re.compile(r"(?<![a-z])(?:card|cc|pan)[ _-]?(?:number|num|no)?\Z")),
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_KEY_TAIL = 48


def redact_json(value: JsonValue, kinds: Collection[Kind] = KINDS) -> Redacted[JsonValue]:
    """Return a redacted copy, with the same entries in the same order. A redacted number becomes the marker."""
    found: set[Kind] = set()
    # A work list in place of recursion, so that no depth of nesting overflows the stack.
    pending: list[tuple[_Container, _Cue]] = []

    def copy(item: JsonValue, cue: _Cue) -> JsonValue:
        if isinstance(item, list | dict):
            container = item.copy()
            pending.append((container, cue))
            return container
        redacted = _redact_scalar(item, cue, kinds)
        found.update(redacted.kinds)
        return redacted.value

    result = copy(value, None)
    while pending:
        container, cue = pending.pop()
        if isinstance(container, list):
            container[:] = [copy(item, cue) for item in container]
            continue
        # {"phone": {"home": ...}} holds phones, while {"token": {"type": ...}} describes a token.
        inherited = cue if cue in ("phone", "password") else None
        entries = list(zip(_redact_keys(container, kinds, found), container.values(), strict=True))
        container.clear()
        container.update((key, copy(item, _cue_of(key) or inherited)) for key, item in entries)
    return Redacted(result, tuple(sorted(found)))


def _redact_keys(keys: Collection[str], kinds: Collection[Kind], found: set[Kind]) -> Iterator[str]:
    """Yield each key, redacted. One that would then repeat another is numbered: "[redacted] (2)"."""
    results = [redact_text(key, kinds) for key in keys]
    taken = {result.value for result in results if not result.kinds}
    uses: Counter[str] = Counter()
    for result in results:
        name = result.value
        if result.kinds:
            found.update(result.kinds)
            while name in taken:
                uses[result.value] += 1
                name = f"{result.value} ({uses[result.value] + 1})"
            taken.add(name)
        yield name


def _cue_of(key: str) -> _Cue:
    words = _CAMEL_HUMP.sub("_", fold(key[-_KEY_TAIL:])).lower().strip()
    return next((cue for cue, pattern in _CUES if pattern.search(words)), None)


def _redact_scalar(value: str | float | None, cue: _Cue, kinds: Collection[Kind]) -> Redacted[JsonValue]:
    if isinstance(value, str):
        if cue and (kind := _kind_by_cue(fold(value), cue)) and kind in kinds:
            return Redacted(MARKER, (kind,))
        redacted = redact_text(value, kinds)
        # What is left of a labelled value may now look like a whole one, and must not wait for a second redaction.
        if cue and redacted.kinds and (kind := _kind_by_cue(fold(redacted.value), cue)) and kind in kinds:
            return Redacted(MARKER, tuple(sorted({kind, *redacted.kinds})))
        return Redacted(redacted.value, redacted.kinds)
    if value is None or isinstance(value, bool) or not 0 <= value < 10**19 or value % 1:
        return Redacted(value, ())
    digits = str(int(value))
    kind = _kind_by_cue(digits, cue)
    if kind not in kinds:
        kind = "card" if "card" in kinds and is_card(digits, cued=False) else None
    return Redacted(MARKER, (kind,)) if kind else Redacted(value, ())


def _kind_by_cue(value: str, cue: _Cue) -> Kind | None:
    if cue in ("password", "key") and is_credential(value, password=cue == "password"):
        return "secret"
    if cue == "phone" and is_phone(value):
        return "phone"
    if cue == "card" and (digits := re.sub(r"[ -]", "", value)).isdecimal() and is_card(digits, cued=True):
        return "card"
    return None
