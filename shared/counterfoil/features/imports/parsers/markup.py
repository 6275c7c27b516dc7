"""Writes an element tree as lines of text. It reads HTML's tags, and the few of its own that trafilatura returns."""

import re

from lxml import etree

from counterfoil.features.imports.parsers.text import clean, one_line

_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
_MARKDOWN_START = re.compile(r"#{1,6} |```|~~~")
_ITEMS = {"li", "item"}
_CELLS = {"td", "th", "cell"}
_LINES = {"br", "lb", "tr", "row", "dt", "dd", *_ITEMS}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "details", "div", "dl", "fieldset"),
    *("figcaption", "figure", "footer", "form", "header", "hr", "list", "main", "ol", "p", "quote", "section"),
    *("summary", "table", "ul"),
}


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.prefix = ""
        self._line: list[str] = []
        self._gap = 0

    def add(self, text: str | None) -> None:
        if text and (self._line or text.strip()):
            self._line.append(text)

    def add_cell_border(self) -> None:
        if self._line:
            self._line.append(" | ")

    def end_line(self, gap: int) -> None:
        if line := one_line("".join(self._line)):
            # Only a real heading may start a line with a hash, or a fence with backticks.
            self._write(self.prefix + ("\\" + line if _MARKDOWN_START.match(line) and not self.prefix else line))
        self._line.clear()
        self._gap = max(self._gap, gap)

    def block(self, text: str) -> None:
        self.end_line(2)
        self._write(text)
        self._gap = 2

    def _write(self, text: str) -> None:
        self.parts.append("\n" * self._gap + text if self.parts else text)
        self.prefix = ""
        self._gap = 0


def render(root: etree._Element) -> str:
    writer = _Writer()
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start" and (block := _whole_block(element)):
            writer.block(block)
            walk.skip_subtree()
            continue
        if element.tag in _BLOCKS or element.tag in _LINES:
            writer.end_line(2 if element.tag in _BLOCKS else 1)
        if element.tag in _ITEMS:
            writer.prefix = "- " if event == "start" else ""
        if event == "start" and element.tag in _CELLS:
            writer.add_cell_border()
        writer.add(element.text if event == "start" else element.tail)
    writer.end_line(0)
    return "".join(writer.parts)


def _whole_block(element: etree._Element) -> str | None:
    """A heading or a piece of code, which is written in one go."""
    kind = element.get("rend", element.tag) if element.tag in ("head", "quote") else element.tag
    if kind in _HEADINGS:
        heading = one_line(_text_of(element)).rstrip("¶ ")
        return f"{_HEADINGS[kind]} {heading}" if heading else None
    if kind == "pre" or (kind == "code" and "\n" in _text_of(element).strip()):
        code = clean(_text_of(element)).replace("\f", "\n").lstrip("\n").rstrip()
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        return f"{fence}\n{code}\n{fence}" if code else None
    return None


def _text_of(element: etree._Element) -> str:
    for line_break in element.iter("br", "lb"):
        line_break.text = "\n"
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
