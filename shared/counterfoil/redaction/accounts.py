"""Finders for account numbers: payment cards and IBANs."""

import re
from collections.abc import Iterator

from counterfoil.redaction import Span

# ----------------------------------------------------------------------------------------------------------------------
# Payment card numbers: a card's layout, a network's prefix and length, and the Luhn check digit.
# ----------------------------------------------------------------------------------------------------------------------

# A lookahead, so that every group of digits is tried as a start, and a number in front cannot hide a card.
_CARD_CANDIDATE = re.compile(
    r"""(?<![A-Za-z0-9])(?=[1-9])(?=(
        \d{13,19}
        | \d{4}(?:[ \t-]{1,3}|\.)\d{6}(?:[ \t-]{1,3}|\.)\d{4,5}
        | \d{4}(?:(?:[\s-]{1,3}|\.)\d{4}){2}(?:[\s-]{1,3}|\.)\d{1,4}
    )(?![A-Za-z0-9])([ -]\d{3}(?![\w/]))?)""",
    re.ASCII | re.VERBOSE,
)
_CARD_NETWORK = re.compile(
    r"""4\d{15}                                          # Visa
    | (?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}  # Mastercard
    | 3[47]\d{13}                                        # American Express
    | 3(?:0[0-5]|[689]\d)\d{11}(?:\d\d)?                 # Diners Club
    | 35\d{14}                                           # JCB
    | 220[0-4]\d{12}                                     # Mir
    | (?:5[0678]|6\d)\d{14}                              # Discover, Maestro, RuPay, UnionPay
    | 62\d{17}                                           # UnionPay""",
    re.VERBOSE,
)
CARD_WORDS = "card|visa|maestro|カード|卡|카드"
_CARD_CUE = re.compile(rf"(?:{CARD_WORDS})[^\d\n]{{0,12}}\Z", re.IGNORECASE)
_IN_DECIMAL = re.compile(r"(?<=\d\.)|\d+\.\d+(?![\d./])")
_DOUBLED = str.maketrans("0123456789", "0246813579")


def find_cards(text: str) -> Iterator[Span]:
    done = 0
    for match in _CARD_CANDIDATE.finditer(text):
        start = match.start()
        if start < done or _IN_DECIMAL.match(text, start):
            continue
        cued = bool(_CARD_CUE.search(text, max(start - 20, 0), start))
        # Three more digits are more often a security code than the end of a 19-digit number.
        for end in (match.end(1), match.end(2)):
            if end > 0 and is_card(re.sub(r"\D", "", text[start:end]), cued=cued):
                yield start, end
                done = end
                break


def is_card(digits: str, *, cued: bool) -> bool:
    """Return whether these digits are a card number.

    One number in ten passes Luhn, so without a cue the prefix and length must be a network's as well.
    """
    plausible = cued and 13 <= len(digits) <= 19 and digits[0] in "3456"
    if not plausible and not _CARD_NETWORK.fullmatch(digits):
        return False
    return sum(map(int, digits[::-2] + digits[-2::-2].translate(_DOUBLED))) % 10 == 0


# ----------------------------------------------------------------------------------------------------------------------
# International bank account numbers: the country's exact length, and the ISO 7064 mod 97 check.
# ----------------------------------------------------------------------------------------------------------------------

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
_IBAN_LENGTHS = {country: length for length, countries in _COUNTRIES_BY_LENGTH.items() for country in countries.split()}
_IBAN_START = re.compile(r"(?<![A-Za-z0-9])([A-Z]{2} ?|[A-Za-z]{2})[0-9]{2}(-?)")


def find_ibans(text: str) -> Iterator[Span]:
    for start in _IBAN_START.finditer(text):
        length = _IBAN_LENGTHS.get(start[1][:2].upper())
        if not length:
            continue
        # Hyphens count only where one follows the check digits, which keeps UUIDs out.
        gap = "-?" if start[2] else r"\s{0,2}"
        rest = re.compile(rf"(?:{gap}[A-Za-z0-9]){{{length - 4}}}(?![A-Za-z0-9])").match(text, start.end())
        if rest and _passes_mod_97(rest[0] + start[0]):
            yield start.start(), rest.end()


def _passes_mod_97(rotated: str) -> bool:
    characters = [character for character in rotated if character.isalnum()]
    # Prose can follow something like "AT 10" for the right length, but an account is mostly digits.
    if sum(map(str.isdigit, characters)) * 2 < len(characters):
        return False
    return int("".join(str(int(character, 36)) for character in characters)) % 97 == 1
