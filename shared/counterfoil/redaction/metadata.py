"""Redacts JSON: its strings, its keys, its numbers, and values that their key gives away."""

from collections import Counter
from collections.abc import Collection, Iterator

from pydantic import JsonValue

from counterfoil.redaction import KINDS, MARKER, Kind, Redacted
from counterfoil.redaction.accounts import is_card
from counterfoil.redaction.labels import Cue, cleared_kinds, cue_of, kind_by_cue
from counterfoil.redaction.text import fold, redact_text

_Container = list[JsonValue] | dict[str, JsonValue]
_KEY_TAIL = 64


def redact_json(value: JsonValue, kinds: Collection[Kind] = KINDS) -> Redacted[JsonValue]:
    """Return a redacted copy, with the same entries in the same order. A redacted number becomes the marker."""
    found: set[Kind] = set()
    # A work list in place of recursion, so that no depth of nesting overflows the stack.
    pending: list[tuple[_Container, str, Cue]] = []

    def copy(item: JsonValue, key: str, cue: Cue) -> JsonValue:
        if isinstance(item, list | dict):
            container = item.copy()
            pending.append((container, key, cue))
            return container
        redacted = _redact_scalar(item, key, cue, kinds)
        found.update(redacted.kinds)
        return redacted.value

    result = copy(value, "", None)
    while pending:
        container, key, cue = pending.pop()
        if isinstance(container, list):
            container[:] = [copy(item, key, cue) for item in container]
            continue
        # {"phone": {"home": ...}} holds phones, while {"token": {"type": ...}} describes a token.
        inherited = cue if cue in ("phone", "password") else None
        entries = list(zip(_redact_keys(container, kinds, found), container.values(), strict=True))
        container.clear()
        for name, item in entries:
            label = fold(name[-_KEY_TAIL:])
            container[name] = copy(item, label, cue_of(label) or inherited)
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


def _redact_scalar(value: str | float | None, key: str, cue: Cue, kinds: Collection[Kind]) -> Redacted[JsonValue]:
    if isinstance(value, str):
        if cue and (kind := kind_by_cue(fold(value), cue)) and kind in kinds:
            return Redacted(MARKER, (kind,))
        redacted = redact_text(value, set(kinds) - cleared_kinds(key, value))
        # What is left of a labelled value may now look like a whole one, and must not wait for a second redaction.
        if cue and redacted.kinds and (kind := kind_by_cue(fold(redacted.value), cue)) and kind in kinds:
            return Redacted(MARKER, tuple(sorted({kind, *redacted.kinds})))
        return Redacted(redacted.value, redacted.kinds)
    if value is None or isinstance(value, bool) or not 0 <= value < 10**19 or value % 1:
        return Redacted(value, ())
    digits = str(int(value))
    kind = kind_by_cue(digits, cue)
    if kind not in kinds:
        is_a_card = "card" in kinds and is_card(digits, cued=False) and "card" not in cleared_kinds(key, digits)
        kind = "card" if is_a_card else None
    return Redacted(MARKER, (kind,)) if kind else Redacted(value, ())
