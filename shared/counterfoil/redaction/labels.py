"""What a label says about its value. A label is a JSON key, a column's name, or the words before a number."""

import re
from typing import Literal

from counterfoil.redaction import Kind
from counterfoil.redaction.accounts import CARD_WORDS, is_card
from counterfoil.redaction.contacts import PHONE_VERBS, PHONE_WORDS, is_phone
from counterfoil.redaction.credentials import KEY_WORDS, PASSWORD_WORDS, PUBLIC_TOKENS, is_credential

Cue = Literal["password", "key", "phone", "card"] | None

_LABEL_TAIL = 64
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")

# ----------------------------------------------------------------------------------------------------------------------
# Labels that give a value away.
# ----------------------------------------------------------------------------------------------------------------------

# A cue ends its label: "db_password" holds a password, and "password_hint" and "max_tokens" do not.
_CUES: tuple[tuple[Cue, re.Pattern[str]], ...] = (
    (None, re.compile(rf"(?<![a-z]){PUBLIC_TOKENS}\Z")),
    ("password", re.compile(rf"(?:(?:{PASSWORD_WORDS})s?|\Apwd)\Z")),
    ("key", re.compile(rf"(?:{KEY_WORDS}|api[_-]?keys|secrets|credentials?)\Z")),
    (
        "phone",
        re.compile(
            rf"""(?<![a-z])(?:{PHONE_WORDS}|contact(?=[ _-]?n))
            [ _-]?(?:numbers?|num|no|nr|home|work|番号|号码|号|번호|\d(?:[ ]-[ ]value)?)?\Z""",
            re.VERBOSE,
        ),
    ),
    ("card", re.compile(r"(?<![a-z])(?:card|cc|pan)[ _-]?(?:number|num|no)?\Z")),
)
_REMARK = re.compile(r"\([^()]*\)\Z")  # "Phone (home)"


def cue_of(label: str) -> Cue:
    words = _REMARK.sub("", _words(label)).strip(" \t*`.:#\ufeff")
    return next((cue for cue, pattern in _CUES if pattern.search(words)), None)


def kind_by_cue(value: str, cue: Cue) -> Kind | None:
    """Return the kind of a whole value, if it is what its label suggests."""
    if cue in ("password", "key") and is_credential(value, password=cue == "password"):
        return "secret"
    if cue == "phone" and is_phone(value):
        return "phone"
    if cue == "card" and (digits := re.sub(r"[ -]", "", value)).isdecimal() and is_card(digits, cued=True):
        return "card"
    return None


def _words(label: str) -> str:
    return _CAMEL_HUMP.sub("_", label[-_LABEL_TAIL:]).lower().strip()


# ----------------------------------------------------------------------------------------------------------------------
# Labels that clear a number: it is an id or a measurement, although it passes for a card or a phone.
# ----------------------------------------------------------------------------------------------------------------------

_NUMBERED = (
    "order|ord|invoice|inv|ticket|tracking|serial|sku|isbn|imei|barcode|transaction|txn|shipment|build|version|part"
    "|(?<!for[ ])(?<!your[ ])ref(?:erence)?|pedido|commande"
)
# "In that case" also comes before a card, so these need the word "number".
_NUMBERED_IF_SAID = "case|booking|confirmation|reservation|receipt|parcel|package|policy|claim|item|product|batch|job"
_ID = re.compile(
    rf"""(?<![a-z])(?:
        (?P<explicit>
            (?:uu|g?u|order|user|trace)?id | identifier | (?:booking|order|payment)[ _-]?ref(?:erence)?
            | (?:{_NUMBERED}|{_NUMBERED_IF_SAID})[ _-]?(?:number|num|no|nr|code|\#)
            | (?:bestell|auftrags|rechnungs|sendungs|serien)(?:nummer|nr)
            | 订单号?|訂單號?|[单單编編][号號]|流水号|序列号
            | (?:注文|伝票|追跡|管理|予約|受付)番号 | (?:주문|송장|예약)[ ]?번호 | номер[ ]заказа
        ) | {_NUMBERED}
    )(?P<plural>_?s)?\Z""",
    re.VERBOSE,
)
_MEASUREMENT = re.compile(
    r"""(?<![a-z])(?:
        (?P<certain>reading|measurement|读数|讀數|測定値|测量值|messwerte)
        | value|sample|score|count|total|output|sensor|meter|metric|stat|level|size|dimension|weight|price
        | temperature|pressure|voltage|latenc(?:y|ie)|timing|duration|offset|coordinate|vector|matrix|serie|sequence
        | quantit(?:y|ie)|amount|rpm|数值
    )s?(?![a-z])(?:[^\n.,;:=|]{0,24}(?:[:=|]|[ ](?:is|are|was|were))|[^a-z\n]{0,4})[\s*`"'\[(]*\Z""",
    re.VERBOSE,
)
_LINK = re.compile(r"""(?:[ \t:=#*`"'\\|>/_.(是为は-]|\[\s{0,40}|(?<=[ ])(?:is|was|are|were)(?=[ :]))*+\Z""")
_CARD_NEARBY = re.compile(rf"(?:{CARD_WORDS}|amex|credit|debit|(?<![a-z])(?:cc|pan)(?![a-z]))[^\d\n,.;]*\Z")
_PHONE_NEARBY = re.compile(rf"(?<![a-z])(?:{PHONE_WORDS}|{PHONE_VERBS})[^\d\n,.;]*\Z")
# A person's id is often their phone number.
_PERSON = re.compile(r"(?:user|customer|client|member|caller|sender|recipient|account|login|apple|chat|wa)[ _-]?\Z")
_PAYING = re.compile(r"(?<![a-z])(?:pay|paid|charge|bill|use)[^\d\n.;:]*: *\Z")
_NUMBER = re.compile(r"[0-9][0-9 .-]*")


def cleared_kinds(label: str, number: str, *, first: bool = True) -> set[Kind]:
    """Return the kinds that a number is not, given its label. One that is not `first` in a list needs a plural."""
    if not _NUMBER.fullmatch(number):
        return set()
    words = _CAMEL_HUMP.sub("_", label[-_LABEL_TAIL:]).lower()
    link = _LINK.search(words)
    cleared: set[Kind] = set()
    if link and (name := _ID.search(words, 0, link.start())) and (first or name["plural"]):
        # "Use this for my order: 4242 4242 4242 4242" is a card.
        if name["explicit"] or not (" " in number or _PAYING.search(words)):
            cleared.add("card")
        # "Orders: 202-555-0143" is a department's line.
        if not _PERSON.search(words, 0, name.start()) and (name["explicit"] or not name["plural"]):
            cleared.add("phone")
    elif " " in number and (name := _MEASUREMENT.search(words)):
        cleared = {"card", "phone"} if name["certain"] else {"phone"}
    if cleared and _CARD_NEARBY.search(words):
        cleared.discard("card")
    if cleared and _PHONE_NEARBY.search(words):
        cleared.discard("phone")
    return cleared
