import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counterfoil.redaction import Redacted
from counterfoil.redaction.metadata import redact_json

GONE = "[redacted]"


def test_nested_values_are_redacted_in_a_copy():
    value = {"a": [{"b": "ask ana@example.com"}, 4242424242424242, 4242424242424242.0], "n": None}
    original = copy.deepcopy(value)
    assert redact_json(value) == Redacted({"a": [{"b": f"ask {GONE}"}, GONE, GONE], "n": None}, ("card", "email"))
    assert value == original


def test_keys_that_collide_are_numbered_and_untouched_keys_keep_their_names():
    value = {"ana@example.com": 1, GONE: 2, "bo@example.com": 3, f"{GONE} (2)": 4}
    entries = [(f"{GONE} (3)", 1), (GONE, 2), (f"{GONE} (4)", 3), (f"{GONE} (2)", 4)]
    assert list(redact_json(value).value.items()) == entries


@pytest.mark.parametrize(
    ("key", "value", "kind"),
    [
        ("password", "two words", "secret"),
        ("dbPassword", 1234, "secret"),
        ("パスワード", "あいことば", "secret"),
        ("X-API-Key", "abcdefgh", "secret"),
        ("refresh_token", "abc123", "secret"),
        ("phone", "2025550143", "phone"),
        ("homePhoneNumber", 2025550143, "phone"),
        ("電話番号", "０９０１２３４５６７８", "phone"),
        ("card_number", 4222222222222, "card"),
    ],
)
def test_a_key_gives_its_value_away(key, value, kind):
    assert redact_json({key: value}) == Redacted({key: GONE}, (kind,))
    assert redact_json({key: [value]}).value == {key: [GONE]}
    assert redact_json({"note": value}).kinds == ()
    assert redact_json({key: value}, ["email"]).kinds == ()


def test_a_phone_key_covers_the_object_under_it():
    assert redact_json({"phone": {"home": "2025550143", "os": "iOS"}}).value == {"phone": {"home": GONE, "os": "iOS"}}


def test_ordinary_metadata_is_unchanged():
    value = {
        "numbers": [19.99, 1e60, 9007199254740993, 10**5000, -3, 1798236000000, float("inf")],
        "max_tokens": 4096,
        "token": "ETH",
        "secret": True,
        "password": "",
        "password_hint": "the usual",
        "phone": "Pixel 9",
        "hotel": 7301946285,
        "mobile": "2027-01-15",
    }
    result = redact_json(value)
    assert result.kinds == ()
    assert result.value == value


def test_depth_is_no_obstacle():
    value = "ana@example.com"
    for _ in range(5000):
        value = [value]
    assert redact_json(value).kinds == ("email",)


words = st.sampled_from(["a@b.co", "c@d.co", GONE, f"{GONE} (2)", "password", "token", "phone", "2025550143", " ", "="])
texts = st.lists(words, max_size=3).map("".join)
documents = st.recursive(
    texts | st.sampled_from([None, True, 7, 0.5, 4242424242424242]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=5),
    max_leaves=15,
)


def outline(value):
    if isinstance(value, dict):
        return tuple(map(outline, value.values()))
    return list(map(outline, value)) if isinstance(value, list) else None


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(documents)
def test_no_entry_is_lost_and_a_second_redaction_finds_nothing(document):
    once = redact_json(document).value
    assert outline(once) == outline(document)
    assert "@" not in repr(once).replace("]@", "")
    assert redact_json(once) == Redacted(once, ())
