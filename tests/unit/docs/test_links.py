"""A link to another page, a heading or a file of this repository leads somewhere."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.pages import PAGES, ROOT


def tokens_in(file):
    return MarkdownIt().enable("table").parse(file.read_text(encoding="utf-8"))


def links_in(file):
    for token in (each for block in tokens_in(file) for each in (block, *(block.children or ()))):
        yield from filter(None, (token.attrs.get("href"), token.attrs.get("src")))
        if token.type.startswith("html"):
            yield from re.findall(r'(?:href|src|srcset)="([^"]+)"', token.content)


def anchors_in(file):
    """As GitHub makes them."""
    tokens = tokens_in(file)
    headings = (tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(link, file):
    parts = urlsplit(link)
    target = file.parent / unquote(parts.path) if parts.path else file
    has_anchor = parts.fragment and target.suffix == ".md"
    return parts.scheme or (target.exists() and (not has_anchor or unquote(parts.fragment) in anchors_in(target)))


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_resolves(page):
    assert [link for link in links_in(ROOT / page) if not leads_somewhere(link, ROOT / page)] == []


@pytest.mark.parametrize("page", ["docs/internals/architecture.md", "docs/internals/contributing.md"])
def test_every_source_path_that_a_newcomer_is_sent_to_exists(page):
    named = re.findall(r"`((?:\w+/)+(?:\w+\.py)?)`", (ROOT / page).read_text(encoding="utf-8"))
    package = ROOT / "shared/counterfoil"
    bases = (ROOT, package, *package.iterdir())

    assert [path for path in named if not any((base / path).exists() for base in bases)] == []
