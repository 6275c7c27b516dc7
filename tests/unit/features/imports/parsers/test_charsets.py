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
        (CSV + "9,ﾔﾏﾀﾞ,ﾄｳｷｮｳ", "cp932", None),
        (PROSE + "山田太郎,東京", "cp932", None),
        (PROSE + "9,Ayşe Yılmaz", "cp1254", None),
        ("René Müller", "cp850", None),
        ("René Müller", "cp850", "text/plain; charset=binary"),
        ("Price: £25", "cp1252", "text/plain; charset=utf-8"),
        (PROSE + "Price: £25", "cp850", None),
    ],
    ids=range(7),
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


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("Nom;Ville\r\nLefèvre;Orléans\r\nFrançois;Besançon\r\nZoé;Nîmes\r\n", "cp1252"),
        ("Name;Ort;Betrag\r\n" + "Müller;Köln;12,50 €\r\nWeiß;München;3,00 €\r\n" * 100, "cp1252"),
        ("¿Podría enviarme la información mañana? El señor Muñoz llegará el miércoles.", "cp1252"),
        ("The manager’s note says “prices rise in May”, and we don’t expect more.", "cp1252"),
        ("Price: £25", "cp1252"),
        ("<meta charset=utf-8>Price: £25", "cp1252"),
        (CSV + "9,René Müller,Köln", "cp1252"),
        (CSV + "9,山田太郎,東京", "cp932"),
        ("氏名,部署,住所\r\n山田太郎,営業部,東京都港区\r\n佐藤花子,経理部,大阪府大阪市\r\n", "cp932"),
        ("姓名,部门,城市\r\n张伟,销售部,北京\r\n王芳,财务部,上海\r\n", "gbk"),
        ("Совещание переносится на четверг. Пожалуйста, пришлите результаты до обеда.", "koi8_r"),
        ("Imię;Miasto\r\nŁukasz;Łódź\r\nPaweł Wiśniewski;Gdańsk\r\n", "cp1250"),
    ],
    ids=range(12),
)
def test_an_ordinary_file_needs_no_declaration(text, codec):
    assert decode(text.encode(codec), content_type=None, charset=None) == text


def test_damaged_utf8_is_not_read_as_a_code_page():
    with pytest.raises(Unsupported, match="not valid utf-8"):
        decode("Hélène habite à Orléans. ".encode() + b"Caf\xe9", content_type=None, charset=None)
