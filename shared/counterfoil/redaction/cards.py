"""Payment card numbers: a card's layout, a network's prefix and length, and the Luhn check digit."""

import re
from collections.abc import Iterator

from counterfoil.redaction.kinds import Span

# A lookahead, so that every group of digits is tried as a start, and a number in front cannot hide a card.
_CANDIDATE = re.compile(
    r"""(?<![A-Za-z0-9])(?=[1-9])(?=(
        \d{13,19}
        | \d{4}(?:[ \t-]{1,3}|\.)\d{6}(?:[ \t-]{1,3}|\.)\d{4,5}
        | \d{4}(?:(?:[\s-]{1,3}|\.)\d{4}){2}(?:[\s-]{1,3}|\.)\d{1,4}
    )(?![A-Za-z0-9])([ -]\d{3}(?![\w/]))?)""",
    re.ASCII | re.VERBOSE,
)
_NETWORK = re.compile(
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
_CUE = re.compile(r"(?:card|visa|maestro|カード|卡|카드)[^\d\n]{0,12}\Z", re.IGNORECASE)
_IN_DECIMAL = re.compile(r"(?<=\d\.)|\d+\.\d+(?![\d./])")
_DOUBLED = str.maketrans("0123456789", "0246813579")


def find_cards(text: str) -> Iterator[Span]:
    done = 0
    for match in _CANDIDATE.finditer(text):
        start = match.start()
        if start < done or _IN_DECIMAL.match(text, start):
            continue
        cued = bool(_CUE.search(text, max(start - 20, 0), start))
        # Three more digits are more often a security code than the end of a 19-digit number.
        for end in (match.end(1), match.end(2)):
            if end > 0 and is_card(re.sub(r"\D", "", text[start:end]), cued=cued):
                yield start, end
                done = end
                break


def is_card(digits: str, *, cued: bool) -> bool:
    """One number in ten passes Luhn, so without a cue the prefix and length must be a network's as well."""
    plausible = cued and 13 <= len(digits) <= 19 and digits[0] in "3456"
    if not plausible and not _NETWORK.fullmatch(digits):
        return False
    return sum(map(int, digits[::-2] + digits[-2::-2].translate(_DOUBLED))) % 10 == 0
