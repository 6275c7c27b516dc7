import pytest
from hypothesis import given
from hypothesis import strategies as st

from counterfoil.domain.text.terms import parse_text_query

ROLLOUT = "blue-green rollout for api/v2"


@pytest.mark.parametrize(
    ("q", "text", "expected"),
    [
        ("blue-green OR canary", ROLLOUT, True),
        ("green-blue", ROLLOUT, False),
        ("api/v2", ROLLOUT, True),
        ("rollout -green", ROLLOUT, False),
        ("rollouts blue", ROLLOUT, True),
        ("blue canary or api", ROLLOUT, True),
        ("blue canary OR api canary", ROLLOUT, False),
        ('"green rollout"', ROLLOUT, True),
        ("“rollout green”", ROLLOUT, False),
        ('"green rollout', ROLLOUT, True),
        ('-"rollout green"', ROLLOUT, True),
        ("-canary", ROLLOUT, True),
        ("OR blue OR", ROLLOUT, True),
        ("the rollout", ROLLOUT, True),
        ("the who", ROLLOUT, False),
        ("the who", "The Who played", True),
        ("roll", ROLLOUT, False),
        ("发票", "我们把发票存放在仓库里", True),
        ("票", "我们把发票存放在仓库里", True),
        ("票发", "我们把发票存放在仓库里", False),
        ("ภาษา", "ฉันเรียนภาษาไทย", True),
        ("회의", "내일 회의가 있다", True),
    ],
)
def test_matching(q, text, expected):
    assert parse_text_query(q).matches(text) is expected


@pytest.mark.parametrize("q", ["", "???", "OR", "-", '""', '-""'])
def test_a_query_with_no_terms_matches_nothing(q):
    assert not parse_text_query(q).matches(f"or {q}")


@given(st.text('ab -"():*\\\0\ud83eOR語'))
def test_any_syntax_is_read(q):
    assert all(phrase.terms for phrases in parse_text_query(q).alternatives for phrase in phrases)
