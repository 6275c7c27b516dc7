import pytest
from hypothesis import given
from hypothesis import strategies as st

from counterfoil.domain.text.terms import MAX_TERM_LENGTH, search_terms, terms, words


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("o\ufb03ce \ufb01les", "office file"),
        ("CAFÉ Straße Łódź İstanbul", "cafe strasse lodz istanbul"),
        ("cafe\u0301", "café"),
        ("Ｒｕｎｎｉｎｇ ｶﾞｽ", "runs ガス"),
        ("Caroline’s co\u00adoperation", "caroline's cooperation"),
        ("مَدْرَسَة", "مدرسة"),
        ("إلى مدرسة ٱلكتاب ٢٠٢٥", "الي مدرسه الكتاب 2025"),
        ("کتاب فارسی ۱۴۰۳ خانۀ", "كتاب فارسي 1403 خانه"),
        ("the children went and bought knives", "the child goes and buys knife"),
        ("C♯ Ｃ＋＋ .NET’s", "csharp cpp dotnet"),
        ("left\0right snake_case", "left right snake case"),
    ],
)
def test_spellings_of_one_word_agree(written, typed):
    assert terms(written) == terms(typed) != []


@pytest.mark.parametrize(("one", "other"), [("ガス", "カス"), ("काम", "कम"), ("ป่า", "ปา")])
def test_marks_that_change_a_word_are_kept(one, other):
    assert terms(one) != terms(other)


def test_scripts_with_spaces_keep_whole_words():
    assert terms("हिन्दी भाषा, مدرسة كبيرة") == ["हिन्दी", "भाषा", "مدرسه", "كبيره"]


def test_scripts_without_spaces_give_characters_and_pairs():
    assert words("iPhoneの会議。") == ["iphon", "の", "の会", "会", "会議", "議"]


def test_endless_words_are_bounded():
    assert terms("x" * 60_000) == ["x" * MAX_TERM_LENGTH]
    assert terms("a" + "\u0301\u0316" * 200_000) == ["a"]


NAME_LIKE = st.lists(st.sampled_from([*"aAcsvV1.:-+#' ", ".net", "won"])).map("".join)


@given(st.text(st.characters(max_codepoint=127)) | NAME_LIKE)
def test_the_short_cut_for_ascii_changes_nothing(text):
    assert terms(f"ж {text}")[1:] == terms(text)


@given(st.text() | NAME_LIKE)
def test_a_term_is_one_token_to_any_index(text):
    for term in terms(text):
        assert term.split() == [term]
        assert all(not letter.isascii() or letter.isdigit() or letter.islower() for letter in term)


@pytest.mark.parametrize(
    ("question", "kept"),
    [
        ("Wo wohnt die Schwester von Anna?", "wohnt Schwester Anna"),
        ("¿Dónde vive la hermana de Ana?", "vive hermana Ana"),
        ("Quel est le nom de son chien ?", "nom chien"),
        ("Onde mora o irmão da Ana?", "mora irmão Ana"),
        ("Qual è il nome del mio cane?", "nome cane"),
        ("When did her son die in the war?", "son die war"),
        ("¿Cómo se llama la hermana?", "llama hermana"),
        ("MIT hat LA", "MIT hat LA"),
        ("Dell EIN in IST", "Dell EIN IST"),
        ("fur on the perch", "fur perch"),
        ("Who did the son meet at Lake Como?", "son meet Lake Como"),
        ("wo ist die", "ist die"),
    ],
)
def test_stop_words_of_other_languages_leave_english_words_alone(question, kept):
    assert search_terms(question) == words(kept)


@pytest.mark.parametrize(
    ("question", "its_own", "other"),
    [
        ("10.0.4.17", "printer at 10.0.4.17:631", "camera at 10.0.17.4"),
        ("3.14.2", "pinned to v3.14.2.", "pinned to 2.14.3"),
        ("3.14.2", "app.3.14.2.zip", "app.3.2.14.zip"),
        ("V3.14", "python3.14.2", "14.3"),
        ("eu.example.com", "db.eu.example.com", "eu.com.example"),
        ("app.test.js", "src/app.test.js", "test.app.js"),
        ("aa:01:bb:02", "MAC AA:01:BB:02", "MAC AA:02:BB:01"),
        ("getUserName", "call getUserName()", "get the user name"),
    ],
)
def test_a_name_has_a_term_that_its_pieces_lack(question, its_own, other):
    asked = set(search_terms(question))
    assert len(asked & set(terms(its_own))) > len(asked & set(terms(other)))
