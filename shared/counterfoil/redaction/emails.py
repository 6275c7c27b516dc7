"""Email addresses, internationalised ones included. The search works outwards from each `@`."""

import re
from collections.abc import Iterator

from counterfoil.redaction.kinds import Span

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
    | [{_HIRAGANA}]+
    | (?:(?![{_HIRAGANA}])[{_UNSPACED}]|\.(?=[{_UNSPACED}])){{1,16}}""",
    re.VERBOSE,
)
_LABEL = rf"[\w{_MARKS}{_THAI_LAO_KHMER_MYANMAR}-]{{1,63}}+"
_DOMAIN = re.compile(
    rf"""{_LABEL}\.(?:(?:(?:{_LETTER}|[0-9-]){{1,63}}\.|[{_UNSPACED}]{{1,63}}\.)){{0,8}}
        (?:xn--[a-z0-9-]{{2,59}}|{_LETTER}{{2,24}})
    | (?:{_LABEL}\.){{1,3}}
        (?:[{_HAN}]{{2,4}}|[{_KATAKANA}]{{2,6}}|みんな|[{_HANGUL}]{{2,3}}|[{_THAI_LAO_KHMER_MYANMAR}]{{2,6}})""",
    re.VERBOSE,
)
_VERSION_OR_FILE = re.compile(
    r"v?\d+\.[\dx]+(?:[.-].*)?|.*\.(?:png|jpe?g|gif|svg|webp|avif|pdf|js|ts|css|json|ya?ml|txt|service|socket|timer)"
)
_REMOTE_PATH = re.compile(r":(?:~?/(?!/)|[\w./-]{1,200}\.git\b)", re.ASCII)
_URL_USER = re.compile(r"://[^\s/?#,;\"']*\Z")
_LOOK_BACK = 256


def find_emails(text: str) -> Iterator[Span]:
    previous = -1
    while (at := text.find("@", previous + 1)) >= 0:
        before, previous = text[max(previous + 1, at - _LOOK_BACK) : at], at
        local = _LOCAL_PART.match(before[::-1])
        domain = local and _DOMAIN.match(text, at + 1)
        if not local or not domain or _VERSION_OR_FILE.fullmatch(domain[0]):
            continue
        in_url = _URL_USER.search(text, max(at - _LOOK_BACK, 0), at)
        if not (in_url or local[0][::-1] == "git" or _REMOTE_PATH.match(text, domain.end())):
            yield at - local.end(), domain.end()
