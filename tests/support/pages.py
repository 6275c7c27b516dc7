"""The code blocks of the README and the docs. docs/internals/contributing.md lists the marks they can carry."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    str(path.relative_to(ROOT)) for glob in ("README.md", "docs/**/*.md", "sdk/*/README.md") for path in ROOT.glob(glob)
)

_MARK = re.compile(r"<!-- (not run|run by|given|prints|output)(?:: (\S.*))? -->")


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    code: str
    marks: list[tuple[str, str]]

    def marked(self, name):
        return [text for mark, text in self.marks if mark == name]

    @property
    def is_excused(self):
        return bool(self.marked("not run") or self.marked("run by"))


def blocks_of(page, language=None):
    blocks, marks = [], []
    for token in MarkdownIt().parse((ROOT / page).read_text(encoding="utf-8")):
        if token.type in ("fence", "code_block") and language in (None, token.info):
            blocks.append(Block(f"{page}:{token.map[0] + 1}", token.info, token.content, marks))
        marks = marks + _MARK.findall(token.content) if token.type == "html_block" else []
    return blocks
