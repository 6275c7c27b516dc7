"""International bank account numbers: the country's exact length, and the ISO 7064 mod 97 check."""

import re
from collections.abc import Iterator

from counterfoil.redaction.kinds import Span

_COUNTRIES_BY_LENGTH = {
    15: "NO",
    16: "BE",
    18: "DK FI FK FO GL NL SD",
    19: "MK SI",
    20: "AT BA EE KZ LT LU MN XK",
    21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA",
    23: "AE GI IL IQ OM SO TL",
    24: "AD CZ ES MD PK RO SA SE SK TN VG",
    25: "LY PT ST",
    26: "IS TR",
    27: "BI DJ FR GR IT MC MR SM",
    28: "AL AZ BY CY DO GT HN HU LB NI PL SV",
    29: "BR EG PS QA UA",
    30: "JO KW MU YE",
    31: "MT SC",
    32: "LC",
    33: "RU",
}
_LENGTHS = {country: length for length, countries in _COUNTRIES_BY_LENGTH.items() for country in countries.split()}
_START = re.compile(r"(?<![A-Za-z0-9])([A-Z]{2} ?|[A-Za-z]{2})[0-9]{2}(-?)")


def find_ibans(text: str) -> Iterator[Span]:
    for start in _START.finditer(text):
        length = _LENGTHS.get(start[1][:2].upper())
        if not length:
            continue
        # Hyphens count only where one follows the check digits, which keeps UUIDs out.
        gap = "-?" if start[2] else r"\s{0,2}"
        rest = re.compile(rf"(?:{gap}[A-Za-z0-9]){{{length - 4}}}(?![A-Za-z0-9])").match(text, start.end())
        if rest and _checks(rest[0] + start[0]):
            yield start.start(), rest.end()


def _checks(rotated: str) -> bool:
    characters = [character for character in rotated if character.isalnum()]
    # Prose can follow something like "AT 10" for the right length, but an account is mostly digits.
    if sum(map(str.isdigit, characters)) * 2 < len(characters):
        return False
    return int("".join(str(int(character, 36)) for character in characters)) % 97 == 1
