"""Finders for contact details: email addresses and phone numbers."""

import re
from collections.abc import Iterator

from counterfoil.redaction import Span
from counterfoil.redaction.lookalikes import is_expression, is_login

# ----------------------------------------------------------------------------------------------------------------------
# Email addresses, internationalised ones included. The search works outwards from each `@`.
# ----------------------------------------------------------------------------------------------------------------------

# Scripts whose words touch an address with no space between. There, a change of script is the only boundary.
_HIRAGANA = "\u3041-\u3096"
_KATAKANA = "\u30a1-\u30fa\u30fc\uff66-\uff9f"
_HAN = "\u3005\u3400-\u9fff\U00020000-\U0003134f"
_HANGUL = "\uac00-\ud7a3"
_THAI_LAO_KHMER_MYANMAR = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3"
_UNSPACED = _HIRAGANA + _KATAKANA + _HAN + _HANGUL + _THAI_LAO_KHMER_MYANMAR
# Accents and vowel signs, which \w leaves out.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_LETTER = rf"(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])"

# Matched against the reversed text before the `@`.
_LOCAL_PART = re.compile(
    rf"""(?:{_LETTER}|[0-9_%+-]|[.'](?={_LETTER}|[0-9_]))+
    | "[^"\n]{{1,62}}"
    | [{_HIRAGANA}]{{1,24}}
    | (?:(?![{_HIRAGANA}])[{_UNSPACED}]|\.(?=[{_UNSPACED}])){{1,24}}""",
    re.VERBOSE,
)
_LABEL = rf"[\w{_MARKS}{_THAI_LAO_KHMER_MYANMAR}-]{{1,63}}+"
_UNSPACED_ENDING = (
    "中文网|我爱你|新加坡|中国|中國|香港|台湾|台灣|澳門|公司|网络|網絡|网址|网站|网店|在线|商城|商店|商标|广告|集团|企业|"
    "政务|公益|移动|手机|信息|购物|游戏|测试|測試|日本|コム|テスト|みんな|ストア|セール|ポイント|クラウド|ファッション|"
    "한국|닷컴|닷넷|테스트|ไทย|คอม|ລາວ"
)
_DOMAIN = re.compile(
    rf"""{_LABEL}\.(?!(?:{_UNSPACED_ENDING})[{_UNSPACED}])
        (?:(?:(?:{_LETTER}|[0-9-]){{1,63}}\.|[{_UNSPACED}]{{1,63}}\.)){{0,8}}
        (?:xn--[a-z0-9-]{{2,59}}|{_LETTER}{{2,24}})
    | (?:{_LABEL}\.){{1,3}}?(?:{_UNSPACED_ENDING})(?:\.(?:{_UNSPACED_ENDING}))?
    | (?:{_LABEL}\.){{1,3}}?
        (?:[{_HAN}]{{2}}|[{_KATAKANA}]{{2,6}}|[{_HANGUL}]{{2,3}}|[{_THAI_LAO_KHMER_MYANMAR}]{{2,6}})""",
    re.VERBOSE,
)
# Nothing marks where a name starts in an unspaced sentence. It follows the last word that leads up to an address ("to",
# "is", "contact"), and without one it is taken to be as long as a long name.
_LEAD_IN = re.compile(
    rf""".*(?:[给給到](?=.)
        | (?:[至是为為往向与與和或及找用由从從即]|联系|聯[繫系絡]|联络|邮箱|郵箱|信箱|地址|邮件|郵件|[发發抄寄]送
            |咨询|諮詢|通知|回复|回覆|通过|透過|連絡先|宛先|メール|アドレス)(?=..)
        | [はをにへでとのがも](?=[{_HIRAGANA}]{{3}})
        | (?:ที่|ถึง|คือ|ยัง|ให้|หา|อีเมล์?|ติดต่อ|ທີ່|ເຖິງ|ຫາ|ແມ່ນ|ອີເມວ|ទៅ|គឺ|តាម|អ៊ីមែល|သို့|မှာ|ကို)(?=...))""",
    re.VERBOSE,
)
_LONG_NAME = re.compile(
    rf"""(?:[{_HAN}]{{1,4}}\.)?[{_HAN}]{{1,4}}\Z | [{_HIRAGANA}]{{1,8}}\Z | [{_HAN}]{{0,2}}[{_KATAKANA}.]+\Z
    | [{_THAI_LAO_KHMER_MYANMAR}.]{{1,12}}\Z""",
    re.VERBOSE,
)
_UNSPACED_LETTER = re.compile(rf"(?![{_HANGUL}])[{_UNSPACED}]")  # Korean has spaces before words
_SHORT_RUN = 6
_VERSION_OR_FILE = re.compile(
    r"v?\d+\.[\dx]+(?:[.-].*)?|.*\.(?:png|jpe?g|gif|svg|webp|avif|pdf|js|ts|css|json|ya?ml|txt|service|socket|timer)"
)
_EMAIL_LOOK_BACK = 256


def find_emails(text: str) -> Iterator[Span]:
    previous = -1
    while (at := text.find("@", previous + 1)) >= 0:
        before, previous = text[max(previous + 1, at - _EMAIL_LOOK_BACK) : at], at
        local = _LOCAL_PART.match(before[::-1])
        domain = local and _DOMAIN.match(text, at + 1)
        if not local or not domain or _VERSION_OR_FILE.fullmatch(domain[0]):
            continue
        start, end = at - _name_length(local[0][::-1]), domain.end()
        if not is_login(text, start, at, end) and not is_expression(text, start, at, end):
            yield start, end


def _name_length(run: str) -> int:
    """Return how many of the characters that touch the `@` are the address's."""
    if not _UNSPACED_LETTER.match(run[-1]):
        return len(run)
    if lead_in := _LEAD_IN.match(run):
        run = run[lead_in.end() :]
    name = _LONG_NAME.search(run)
    return len(name[0]) if name and len(run) > _SHORT_RUN else len(run)


# ----------------------------------------------------------------------------------------------------------------------
# Phone numbers: those with a country code, those in a well-known national layout, and those after a cue word.
#
# Bare digits with none of these are left alone, because they are far more often ids.
# ----------------------------------------------------------------------------------------------------------------------

_START = r"(?<![A-Za-z0-9_])"
_END = r"(?![A-Za-z0-9_]|[-.:/]\d)"
_EXTENSION = r"(?:[ ]?(?:x|ext\.?[ ]?)\d{1,6})?"
_GROUPS = r"\d{1,15}+(?:(?:[ .-]?\(|\)[ .-]?| - |[ ./-])\d{1,15}+){0,9}"

_INTERNATIONAL = re.compile(rf"\+(?<![0-9+]\+)(?:(?<!\d \+) )?(?=[1-9]){_GROUPS}", re.ASCII)
_SIGNED_DECIMAL = re.compile(r"\+ ?\d+\.\d{1,8}")
_VERSION = re.compile(r"\d\.\d[\w.-]*\Z", re.ASCII)  # before build metadata, as in 1.0-beta+20270115093
_GROUP_END = re.compile(rf"{_EXTENSION}(?![A-Za-z0-9_]|:\d\d)", re.ASCII)
_NATIONAL = re.compile(
    rf"""(?=[\d(+]){_START}(?<![A-Za-z0-9][-.])(?:
        (?:1[ .-]?)?\([2-9]\d\d\)[ .-]?\d{{3}}[ .-]?\d{{4}}          # North America
        | (?:1[.-])?[2-9]\d\d(?:-\d{{3}}-|\.\d{{3}}\.)\d{{4}}
        | \+1[ .-][2-9]\d\d[ .-]\d{{4}}(?![ ]\d)                     # without an area code
        | 1[3-9]\d[ -]\d{{4}}[ -]\d{{4}}                             # Chinese mobiles
        | 0[1-9](?:[ .]\d\d){{4}}(?![ ]\d\d\b(?!(?:[ .]\d\d){{4}}))   # France
        | (?P<trunk>                                                 # a leading 0: Japan, the UK, Korea and others
            (?:\(0[1-9]\d{{0,3}}\)[ -]?|0[1-9]\d{{0,3}}[ (-])(?:\d{{1,4}}[ )-]\d{{3,4}}|\d{{6,8}})
        )
    ){_EXTENSION}{_END}""",
    re.ASCII | re.VERBOSE,
)
_MID_NUMBER = re.compile(r"(?<=\d )0\d+ ")  # a group of a longer spaced number, unless a phone came before it

PHONE_WORDS = (
    "(?:tele|cell|mobile)?phones?|tel|mobile|cell|fax|whatsapp|msisdn|t[eé]l[eé]fono|t[eé]l[eé]phone|tél|telefone?"
    "|telefonnummer|celular|móvil|телефон|тел|電話|携帯|电话|手机|手機|전화|휴대폰|هاتف|फ़ोन|फोन"
)
PHONE_VERBS = "call|text|dial|ring|reach|contact|(?:my|his|her|their)[ ]number|連絡先"
_ANY_PHONE_CUE = re.compile(f"{PHONE_WORDS}|{PHONE_VERBS}")
_PHONE_CUE = re.compile(
    rf"""(?<![a-z])(?:{PHONE_WORDS}|(?P<verb>{PHONE_VERBS}))
    (?:[\s:=#.,"'_-]|number|no|is|at|on|me|us|him|her|them|番号|号码|號碼|번호|[号は是为는:]){{0,12}}\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOSE = re.compile(rf"(?=[\d(]){_START}(?=[\d ().-]{{7}})\(?{_GROUPS}", re.ASCII)
_OTHER_NUMBER = re.compile(
    r"""(?:(?:19|20)\d\d[-./][01]?\d[-./][0-3]?\d | [0-3]?\d[-./][0-3]?\d[-./](?:19|20)\d\d  # dates
    | (?:19|20)\d\d(?:-(?:19|20)\d\d|[01]\d[0-3]\d)                                          # years, compact dates
    | \d{1,3}(?:\.\d{1,3}){3} | \d+\.\d{1,2} | \d{1,2}\.\d{1,2}\.\d{3,}                      # IPs, prices, versions
    )(?!\.?\d)""",
    re.VERBOSE,
)
_DIGITS = re.compile(r"[0-9]+")
_CUE_LOOK_BACK = 40


def find_phones(text: str) -> Iterator[Span]:
    for match in _INTERNATIONAL.finditer(text):
        if end := _international_end(match):
            bracketed = text.endswith("(", 0, match.start()) and ")" in match[0].partition("(")[0]
            yield match.start() - bracketed, end
    previous_end = -1
    for match in _NATIONAL.finditer(text):
        if _MID_NUMBER.match(text, match.start()) and match.start() != previous_end + 1:
            continue
        complete = not match["trunk"] or sum(map(str.isdigit, match["trunk"])) in (10, 11)
        if complete:
            previous_end = match.end()
            yield match.span()
    if not _ANY_PHONE_CUE.search(text.lower()):
        return
    # A cue holds no digit, so the costly search for one stops at the number before.
    previous_end = 0
    for match in _LOOSE.finditer(text):
        cue, previous_end = _before(_PHONE_CUE, match, previous_end), match.end()
        if cue and (end := _cued_end(match, after_verb=bool(cue["verb"]))):
            yield match.start(), end


def find_labelled_phones(value: str) -> Iterator[Span]:
    """Find the numbers in a value that is labelled as a phone, and may hold several or a remark."""
    for match in _LOOSE.finditer(value.removesuffix(".0")):  # a spreadsheet may have taken it for a number
        if end := _cued_end(match, after_verb=False):
            yield match.start() - value.endswith("+", 0, match.start()), end


def is_phone(value: str) -> bool:
    """Return whether a whole value that is labelled as a phone is a number, and not a date, model or remark."""
    number = value.strip().removeprefix("+")
    match = _LOOSE.match(number)
    return bool(match and _cued_end(match, after_verb=False) == len(number))


def _before(cue: re.Pattern[str], match: re.Match[str], earliest: int = 0) -> re.Match[str] | None:
    return cue.search(match.string, max(match.start() - _CUE_LOOK_BACK, earliest), match.start())


def _readings(match: re.Match[str]) -> list[tuple[str, int]]:
    """Return the digits up to each possible end of the number, shortest first: other numbers may follow it."""
    readings, digits = [], ""
    for group in _DIGITS.finditer(match.string, *match.span()):
        digits += group[0]
        if 7 <= len(digits) <= 15 and (end := _GROUP_END.match(match.string, group.end())):
            readings.append((digits, end.end()))
    return readings


def _cued_end(match: re.Match[str], *, after_verb: bool) -> int | None:
    readings = _readings(match)
    if not readings or _OTHER_NUMBER.match(match[0]):
        return None
    # Ten digits complete most national numbers, so what follows a space after them is something else.
    whole = (reading for reading in readings if len(reading[0]) >= 10 and match.string.startswith(" ", reading[1]))
    digits, end = readings[-1] if match[0].startswith("00") else next(whole, readings[-1])
    # "call 1234567" may well be about a function.
    return None if after_verb and match[0].isdigit() and len(digits) not in (10, 11) else end


def _international_end(match: re.Match[str]) -> int | None:
    readings = _readings(match)
    if not readings or _SIGNED_DECIMAL.fullmatch(match[0]) or _before(_VERSION, match):
        return None
    import phonenumbers

    digits = readings[0][0]
    code = next((digits[:n] for n in (1, 2, 3) if int(digits[:n]) in phonenumbers.COUNTRY_CODE_TO_REGION_CODE), None)
    if not code:
        return None
    possible = []
    for digits, end in reversed(readings):
        national = digits[len(code) :]
        # Elsewhere a leading zero is a trunk prefix, as in "+44 (0)20", but Italy's is part of the number.
        keeps_zero = code == "39" and national.startswith("0")
        number = phonenumbers.PhoneNumber(int(code), int(national), italian_leading_zero=keeps_zero)
        if phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE:
            possible.append((number, len(digits), end))
    # A long number of the right length counts even if its range is unassigned: plans change faster than libraries.
    long_ends = [end for _, length, end in possible if length >= 11]
    if len(possible) == len(long_ends) == 1:
        return long_ends[0]
    valid_ends = (end for number, _, end in possible if phonenumbers.is_valid_number(number))
    return next(valid_ends, long_ends[0] if long_ends else None)
