"""Keys are assembled from parts, so that no secret scanner takes them for real."""

import random
import subprocess
import sys
import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counterfoil.redaction import KINDS, Redacted
from counterfoil.redaction.text import redact_text

BODY = "aB3x9Z" * 6
PEM_BEGIN, PEM_END = (f"-----{edge} RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))
quick = settings(derandomize=True, database=None, deadline=None, max_examples=400)

SENSITIVE = {
    "email": [
        *["ana@example.com", "o'neil+tag@mail.example.co.uk", "josé@bücher.example", "12345@163.com"],
        *["иван@пример.рф", "अजय@डाटा.भारत", "ｔａｒｏ＠ｅｘａｍｐｌｅ．ｊｐ", "a@xn--e1afmkfd.xn--p1ai"],
    ],
    "phone": [
        *["+1 202-555-0143", "+12025550143", "+1 (555) 123-4567", "(202) 555-0143", "202-555-0143 x12"],
        *["202.555.0143", "1-800-555-0199", "+44 (0)20 7946 0958", "(+44) 20 7946 0958", "020 7946 0958"],
        *["+33\u00a06\u00a012\u00a034\u00a056\u00a078", "06 12 34 56 78", "+39 06 6988 4857", "+47 22 12 34 56"],
        *["090-1234-5678", "０３ー１２３４ー５６７８", "03(1234)5678", "138 1234 5678", "+٩٧١ ٥٠ ١٢٣ ٤٥٦٧"],
    ],
    "card": [
        *["4242 4242 4242 4242", "4242-4242-4242-4242", "2223000011112221", "3782 822463 10005", "30569309025904"],
        *["４２４２　４２４２　４２４２　４２４２", "4242\u202f4242\u202f4242\u202f4242", "6205 5000 0000 0000 004"],
    ],
    "iban": [
        *["BE68 5390 0754 7034", "DE89370400440532013000", "gb29 nwbk 6016 1331 9268 19", "NO93-8601-1117-947"],
        "FR14 2004 1010 0505 0001 3M02 606",
    ],
    "secret": [
        *(prefix + BODY for prefix in ["ak_", "agk_mcp_", "agt_", "ses_", "inv_", "vk_", "ghp_", "hf_", "AIza"]),
        *(prefix + BODY for prefix in ["sk_" + "live_", "xoxb" + "-1-", "glpat-", "sk-ant-api03-", "github_pat_"]),
        "sk-proj-" + "aB3_x-9Z" * 6,
        "whsec_" + "aB3+x/9Z" * 4 + "aQ==",
        "AKIA" + "AB12" * 4,
        ".".join(["eyJ" + BODY, "eyJ" + BODY, BODY]),
        f"{PEM_BEGIN}\nProc-Type: 4,ENCRYPTED\n\n{BODY}\nab==\n{PEM_END}",
        f"{PEM_BEGIN}\n{BODY}\n{BODY}",
    ],
}
SAMPLES = [(kind, sample) for kind, samples in SENSITIVE.items() for sample in samples]

ORDINARY = [
    "Job 7301946285 ran 2027-01-15 09:30 as build-20270115-04, v10.20.3041",
    "see disk-cleanup-schedule-for-march and sk-learn-notes-for-spring-2027",
    "clone git@github.com:org/repo.git at 3f9a1c07be52d48e6a90c1b7f2d35e8841aa07c6",
    "scp deploy@host.example.com:/srv/app, ssh://me@host.example.com/x, logo@2x.png, react@18.2.0-rc.one, @ana",
    "2027-01-15T09:30:00+09:00, 01-02-2027 0930, 05.06.2027, 1798236000000, ２０２７年１月１５日",
    "192.168.100.200:8080, 2001:db8::8a2e:370:7334, 1.0.0+20130313144700, 1.0-beta+12025550143",
    "$1,234,567.89, +1 000 000, +12025550.14, +40.7127753, 0.4242424242424242, 7 + 12025550143",
    "ISBN 978-0-306-40615-7, 0-306-40615-2, order 202-555-0143, 02134-1234, 4242 4242 4242 4241",
    "call 2027-01-15, phone 10.0.0.1, mobile 2019-2023, call 1234567, hotel 7301946285, iPhone 7301946285",
    "The password is wrong. The secret: patience. A token is 4 characters. The bearer presented it.",
    "Forgot password: click the link, max_tokens=4096, token=5, password=$DB_PASSWORD, password: <yours>",
    'password = os.environ["DB"]; token = get_token(); password: str, if password == other',
    "https://example.com:8443/a@b, mem_" + BODY + ", break_" + BODY + ", inv_2027",
    "",
    "half an emoji \ud83e and a NUL \0",
]


@pytest.mark.parametrize(("kind", "sample"), SAMPLES, ids=[f"{kind}-{n}" for n, (kind, _) in enumerate(SAMPLES)])
def test_a_match_is_replaced_whole_in_any_surroundings(kind, sample):
    for frame in ["{}", "Use {}, please.", "({})", '"{}"', "新しいのは{}です。", "请用{}谢谢", "a\n{}\nb", "{0}, {0}"]:
        assert redact_text(frame.format(sample)) == Redacted(frame.format("[redacted]"), (kind,))
    assert redact_text(sample, [other for other in KINDS if other != kind]).value == sample


@pytest.mark.parametrize(
    ("frame", "sample"),
    [
        ("card {} 09/29", "4242 4242 4242 4242"),
        ("1234 {} 123", "4242 4242 4242 4242"),
        ("visa {}", "4222222222222"),
        ("pay {} EUR", "BE68 5390 0754 7034"),
        ("call {} 2027-01-15", "+1 202-555-0143"),
        ("{} 09:30", "+49 30 901820"),
        ("my phone number is {} 24 hours a day", "2025550143"),
        ("call me at {}.", "555-0143"),
        ("電話番号は{}です", "０９０１２３４５６７８"),
        ("連絡先は{}まで", "田中@例え.jp"),
        ("邮箱：{}。", "用户@例子.广告"),
        ("{}으로 보내", "kim@example.kr"),
        ("mailto:{}?subject=hi", "ana@example.com"),
        ("https://example.com/?to={}&x=1", "ana@example.com"),
        ("wait...{}.", "ana@example.com"),
        ("postgres://app:{}@db.example.com:5432/x", "p@ss:w0rd"),
        ("redis://:{}@localhost", "swordfish"),
        ("DB_PASSWORD={} next", "swordfish"),
        ("?api_key={}&page=2", BODY),
        ("Server=db;Pwd={};User Id=sa", "a;b&c"),
        ('{{"password": "{}", "n": 1}}', 'two \\" words'),
        ("password: {}\nuser: ana", "swordfish"),
        ("the wifi password is {}.", "hunter22"),
        ("パスワードは{}です", "hunter22"),
        ("mysql --password {} db", "hunter22"),
        ("aws_secret_access_key = {}", BODY + "/+ab"),
        ("Authorization: Basic {}", "YTpiYw=="),
        ("password={}", "Abc(def"),
        ("password={}", "[x9!kk"),
        ("my API key is {}.", BODY),
        ("{}:pw/1", "ana@example.com"),
        ("on {}.", "+1-555-0100"),
        ("send Bearer {}.", BODY),
    ],
)
def test_only_the_sensitive_part_goes(frame, sample):
    result = redact_text(frame.format(sample))
    assert result.value == frame.format("[redacted]")
    assert len(result.kinds) == 1
    assert redact_text(result.value).kinds == ()


@pytest.mark.parametrize("text", ORDINARY, ids=range(len(ORDINARY)))
def test_ordinary_text_is_unchanged(text):
    assert redact_text(text) == Redacted(text, ())


def test_random_ids_are_unchanged():
    rng = random.Random(1)
    for _ in range(2000):
        address = ".".join(str(rng.randrange(256)) for _ in range(4))
        text = f"{uuid.UUID(int=rng.getrandbits(128))} {rng.randbytes(20).hex()} {address} {rng.randrange(10**13)}"
        assert redact_text(text).value == text


def test_kinds_are_sorted_and_can_be_chosen():
    text = "+1 202-555-0143 or ana@example.com or bo@example.com"
    assert redact_text(text).kinds == ("email", "phone")
    assert redact_text(text, {"phone"}) == Redacted("[redacted] or ana@example.com or bo@example.com", ("phone",))


@pytest.mark.parametrize("separator", [" ", "\n", ",", " / ", "\t"])
def test_each_entry_of_a_long_list_is_replaced_alone(separator):
    for _, sample in SAMPLES:
        assert redact_text(separator.join([sample] * 12)).value == separator.join(["[redacted]"] * 12), sample


def test_a_long_chain_of_glued_matches_is_settled():
    result = redact_text("before " + "+12025550143" * 2000 + " after")
    assert result == Redacted("before [redacted] after", ("phone",))


@pytest.mark.parametrize(
    "unit", ["1", "1 ", "a@", ".", "a.", "eyJ-", "sk-", "token=", "://a:", "password:'", PEM_BEGIN]
)
def test_a_match_is_found_after_a_long_hostile_run(unit):
    assert redact_text(unit * (100_000 // len(unit)) + "\n\nana@example.com").value.endswith("\n[redacted]")


FRAGMENTS = [sample for _, sample in SAMPLES] + [
    *" \n@.-+:='\"(1aは",
    "password",
    "token=",
    "tel ",
    "[redacted]",
    "://",
]


@quick
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=10), st.sets(st.sampled_from(KINDS)))
def test_redaction_is_idempotent_and_reports_every_change(fragments, kinds):
    text = "".join(fragments)
    once = redact_text(text, kinds)
    assert set(once.kinds) <= kinds
    assert bool(once.kinds) == (once.value != text)
    assert redact_text(once.value, kinds) == Redacted(once.value, ())


@quick
@given(st.lists(st.sampled_from(SAMPLES), max_size=6))
def test_neighbours_do_not_hide_each_other(samples):
    result = redact_text("; ".join(sample for _, sample in samples))
    assert result.value == "; ".join("[redacted]" for _ in samples)


def test_phonenumbers_is_imported_only_for_a_candidate():
    script = f"""
import sys
from counterfoil.redaction.text import redact_text
redact_text({ORDINARY[0]!r})
assert "phonenumbers" not in sys.modules
redact_text("+1 202-555-0143")
assert "phonenumbers" in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
