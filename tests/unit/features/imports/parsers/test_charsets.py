import pytest

from counterfoil.domain.errors import Invalid, Unsupported
from counterfoil.features.imports.parsers.charsets import decode

CSV = "id,name,city\n" + "".join(f"{n},Customer {n},London\n" for n in range(3000))
PROSE = "The shop is open today, and there is more than enough of everything in the other room.\n" * 50
DECLARED = [
    ("windows-1252", "cp1252", "Price: £25"),
    ("ISO-8859-1", "cp1252", "“Five” €5"),
    ("euc-jp", "euc_jp", "東京都"),
    ("Shift_JIS", "cp932", "①髙橋 C:\\docs"),
    ("windows-1254", "cp1254", "Ayşe Yılmaz"),
    ("iso-8859-2", "iso8859_2", "Łódź, śląsk"),
    ("gb2312", "gbk", "朱镕基"),
    ("euc-kr", "cp949", "똠방각하"),
    ("koi8-r", "koi8_r", "Казань"),
    ("cp850", "cp850", "René Müller"),
]


@pytest.mark.parametrize(("label", "codec", "text"), DECLARED)
def test_a_declared_charset_is_used(label, codec, text):
    assert decode(text.encode(codec), content_type=f'text/plain; Charset="{label}"', charset=None) == text
    assert decode(text.encode(codec), content_type="text/plain; charset=utf-8", charset=label) == text
    for declaration in (
        f"<meta charset={label}>",
        f'<meta http-equiv="Content-Type" content="text/html; charset={label}">',
        f'<?xml version="1.0" encoding="{label}"?>',
    ):
        assert decode((declaration + text).encode(codec), content_type=None, charset=None) == declaration + text


def test_the_header_outranks_the_page():
    text = "<meta charset=windows-1252>Łódź"
    assert decode(text.encode("iso8859_2"), content_type="text/html; charset=iso-8859-2", charset=None) == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_outranks_a_stale_label(codec):
    assert decode("Łódź".encode(codec), content_type=None, charset="windows-1252") == "Łódź"


@pytest.mark.parametrize(("label", "text"), [("utf-16le", "東京都"), ("utf-16be", "hi"), ("utf-32le", "hi")])
def test_wide_text_without_a_byte_order_mark_can_be_named(label, text):
    assert decode(text.encode(label), content_type=None, charset=label) == text


@pytest.mark.parametrize(
    ("text", "codec", "content_type"),
    [
        (CSV + "9,山田太郎,東京", "cp932", None),
        (PROSE + "山田太郎,東京", "cp932", None),
        ("René Müller", "cp850", None),
        ("Price: £25", "cp1252", "text/plain; charset=binary"),
        ("Price: £25", "cp1252", "text/plain; charset=utf-8"),
        ("<meta charset=utf-8>Price: £25", "cp1252", None),
    ],
    ids=range(6),
)
def test_a_doubtful_file_is_refused_until_its_charset_is_named(text, codec, content_type):
    with pytest.raises(Unsupported, match=r"Name its charset.*UTF-8") as raised:
        decode(text.encode(codec), content_type=content_type, charset=None)
    assert raised.value.details == {"field": "charset"}
    assert decode(text.encode(codec), content_type=content_type, charset=codec) == text


@pytest.mark.parametrize("text", ["~{ab~}", "1 +AGE- 2", "x"])
def test_ascii_is_read_as_it_is(text):
    assert decode(text.encode(), content_type=None, charset=None) == text


@pytest.mark.parametrize("charset", ["klingon", "hex", "punycode", "a\0b", "\ud800"], ids=range(5))
def test_an_unknown_charset_is_named_as_the_fault(charset):
    with pytest.raises(Invalid, match="charset"):
        decode(b"text", content_type=None, charset=charset)


def test_a_charset_does_not_make_a_binary_file_text():
    with pytest.raises(Unsupported, match="binary"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(500), content_type=None, charset="cp850")
