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
        ("3.14.2", "pinned to v3.14.2", True),
        ('"to v3.14.2 now"', "pinned to 3.14.2 now", True),
        ("v3", "pinned to v3.14.2", True),
        ("18", "Node v18", True),
        ("v2", "2 pumps", False),
        ("3.14.2", "pinned to 2.14.3", False),
        ("example", "api.example.com", True),
        ("resolve shipping quote", "call resolveShippingQuote first", True),
        ('"shipping quote"', "call resolveShippingQuote first", True),
        ('"call resolveshippingquote first"', "call resolveShippingQuote first", True),
        ('"first resolve"', "call resolveShippingQuote first", False),
        ('"name set"', "getName or setAge", False),
        ("resolveShippingQuote", "a shipping quote", False),
        ("http server urls", "HTTPServer.getURLs", True),
        ("данные", "получитьДанные", True),
        ("quote", "调用getQuote函数", True),
        ('"OpenSearch node"', "an opensearch node", True),
        ("java", "JavaScript", False),
        ("C#", "C#10 and F#", True),
        ("C#", "C, C++ and F#", False),
        ("C++", "C/C++17", True),
        ("C++", "C and C#", False),
        ("C", "C++ and C#", False),
        (".NET", "ASP.NET Core", True),
        (".NET", "net profit at example.net", False),
        ("win", "she won", True),
        ("win", "she won’t", False),
        ("الي", "ذهب أحمد إلى السوق", True),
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
