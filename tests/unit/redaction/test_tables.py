"""In these samples, ⟦brackets⟧ mark what must go."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counterfoil.redaction import Redacted
from counterfoil.redaction.text import redact_text

ID = "4532015112830366"
ROWS = [
    ["id", "Phone (home)", "password", "city"],
    [ID, "⟦2025550143⟧", "⟦tiger lily⟧", "Reno"],
    ["7", "", "⟦pear⟧", "Ely"],
]


def check(sample):
    expected = re.sub("⟦.*?⟧", "[redacted]", sample, flags=re.DOTALL)
    assert redact_text(re.sub("[⟦⟧]", "", sample)).value == expected
    assert redact_text(expected).kinds == ()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("frame", "delimiter"),
    [("{}", ","), ("{}", ", "), ("{}", ";"), ("{}", "\t"), ('"{}"', '","'), ("{}", " | "), ("| {} |", " | ")],
)
def test_a_columns_name_is_a_cue_in_every_layout(frame, delimiter, line_end):
    table = line_end.join(frame.format(delimiter.join(row)) for row in ROWS)
    check(table)
    check(f"Here is the list, as promised.\n\n{table}\n\nCall them, then close it, please, today")


@pytest.mark.parametrize(
    "sample",
    [
        'name,note,password\nAna,"two\nlines, ""quoted""","⟦a,b⟧"\nBo,,⟦pear⟧',
        "| Name | **API key** |\n|:--|--:|\n| maps | ⟦abc\\|def123⟧ |",
        "<table><tr><th>Name<th>Password<tr><td>Ana</td><td><code>⟦pear⟧</code></td></table>",
        "\ufeffphone,name\n⟦2025550143⟧.0,Ana\n\n⟦2025550144⟧ / ⟦2025550145⟧,Bo",
        "Staff list\nReport,,\nname,phone,password\nAna,⟦2025550143⟧,⟦pear⟧",
        "name,password,note\nAna,⟦pear⟧,hello, world\nBo,⟦plum⟧\nCy,⟦fig⟧,x",
        "姓名,电话,密码\n张伟,⟦13812345678⟧,⟦mima⟧",
        "Phone | ⟦2025550143⟧\nCity | Reno\nPassword | ⟦pear⟧",
        "password\n⟦pear⟧\n⟦plum⟧",
        "name,note,n\nAna,password=⟦abc1⟧,7",
        f"id\n{ID}\n{ID}",
        f"order_id,card,paid with\n{ID},⟦{ID}⟧,⟦{ID}⟧",
        f"id,n\n1,2\n\npayment,name\n⟦{ID}⟧,Ana",
        "id,name\n⟦ana@example.com⟧,Ana",
        "phone,token\nPixel 9,Ethereum",
        "| Field | Type |\n|---|---|\n| password | varchar(64) |\n| email | address |",
        "Feature | Free | Pro\nPassword | Yes | Yes\nExport | Daily | Hourly",
        "def connect(\n    host, user, password,\n    port, name, timeout,\n):",
        "请输入用户名，密码\n然后登录，完成",
    ],
    ids=range(19),
)
def test_only_the_labelled_cells_go(sample):
    check(sample)


def test_a_kind_that_is_not_chosen_stays():
    assert redact_text("phone,password\n2025550143,pear", ["phone"]) == Redacted(
        "phone,password\n[redacted],pear", ("phone",)
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(
    st.lists(st.sampled_from([*',;|\t\n\n" -', "id", "phone", "password", "2025550143", ID, "<tr><td>"]), max_size=25)
)
def test_any_table_keeps_its_lines_and_is_settled(parts):
    text = "".join(parts)
    once = redact_text(text).value
    assert redact_text(once) == Redacted(once, ())
    assert '"' in text or once.count("\n") == text.count("\n")
