import pytest
from hypothesis import given
from hypothesis import strategies as st

from counterfoil.domain.text.terms import MAX_TERM_LENGTH, terms


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("o\ufb03ce \ufb01les", "office file"),
        ("CAFÉ Straße Łódź İstanbul", "cafe strasse lodz istanbul"),
        ("cafe\u0301", "café"),
        ("Ｒｕｎｎｉｎｇ ｶﾞｽ", "runs ガス"),
        ("Caroline’s co\u00adoperation", "caroline's cooperation"),
        ("مَدْرَسَة", "مدرسة"),
        ("left\0right snake_case", "left right snake case"),
    ],
)
def test_spellings_of_one_word_agree(written, typed):
    assert terms(written) == terms(typed) != []


@pytest.mark.parametrize(("one", "other"), [("ガス", "カス"), ("काम", "कम"), ("ป่า", "ปา")])
def test_marks_that_change_a_word_are_kept(one, other):
    assert terms(one) != terms(other)


def test_scripts_with_spaces_keep_whole_words():
    assert terms("हिन्दी भाषा, مدرسة كبيرة") == ["हिन्दी", "भाषा", "مدرسة", "كبيرة"]


def test_scripts_without_spaces_give_characters_and_pairs():
    assert terms("iPhoneの会議。") == ["iphon", "の", "の会", "会", "会議", "議"]


def test_endless_words_are_bounded():
    assert terms("x" * 60_000) == ["x" * MAX_TERM_LENGTH]
    assert terms("a" + "\u0301\u0316" * 200_000) == ["a"]


@given(st.text(st.characters(max_codepoint=127)))
def test_the_short_cut_for_ascii_changes_nothing(text):
    assert terms(f"{text} é")[:-1] == terms(text)


@given(st.text())
def test_a_term_is_one_token_to_any_index(text):
    for term in terms(text):
        assert term.split() == [term]
        assert all(not letter.isascii() or letter.isdigit() or letter.islower() for letter in term)
