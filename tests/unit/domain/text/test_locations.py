import subprocess
import sys

import pytest

from counterfoil.domain.text.passages import Location, locate

MANUAL = """preface
# Pumps
intro
## Priming in C# ##
````sh
# comment
```
fenced
````
#hashtag
```inline``` code
after
### Draining
last"""


@pytest.mark.parametrize(
    ("passage", "heading"),
    [
        ("preface", None),
        ("# Pumps", "Pumps"),
        ("intro\n## Priming", "Pumps"),
        ("\n## Priming", "Priming in C#"),
        ("fenced", "Priming in C#"),
        ("after", "Priming in C#"),
        ("last", "Draining"),
    ],
)
def test_the_heading_is_the_last_one_outside_code(passage, heading):
    start = MANUAL.index(passage)
    assert locate(MANUAL, start, start + len(passage)) == Location(page=None, heading=heading)


@pytest.mark.parametrize(("passage", "page"), [("one", 1), ("one\f\fthree", 1), ("\f\fthree", 3), ("four", 4)])
def test_the_page_is_where_the_passage_begins(passage, page):
    text = "one\f\fthree\ffour"
    start = text.index(passage)
    assert locate(text, start, start + len(passage)).page == page


def test_a_heading_on_a_later_page_does_not_govern():
    assert locate("one\f# Two", 0, 3) == Location(page=1, heading=None)


def test_importing_loads_no_parser():
    program = "import sys, counterfoil.domain.text.passages; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"pypdf", "trafilatura", "lxml", "chardet"}.isdisjoint(loaded)
