"""A web page's main text, with Markdown headings. Only the sandbox's child imports this."""

import re

from lxml import etree, html

from counterfoil.domain.errors import Unreadable
from counterfoil.domain.file_limits import check_text_size
from counterfoil.features.imports.parsers.markup import render
from counterfoil.features.imports.parsers.text import one_line

# Trafilatura finds the main text by weighing parts of a page against each other. On a page shorter than this it has
# too little to weigh, and drops headings and whole paragraphs.
SHORT_PAGE_CHARS = 2000

_UNSEEN = ("head", "title", "script", "style", "template", "noscript", "svg", "iframe", "select", "button", "dialog")
_LANDMARKS = {"navigation", "banner", "contentinfo", "search", "menu", "menubar"}
_NAVIGATION_NAMES = {"nav", "navbar", "navigation", "breadcrumb", "breadcrumbs", "footer", "skip-link", "cookie-banner"}
_MENU_NAMES = {"menu", "header", "sidebar"}  # a restaurant has a menu too, so these go only when they are mostly links
_END_TAGS = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)


def extract(data: bytes) -> tuple[str, str]:
    page = _parse(data)
    title = one_line(page.xpath("string((//title[not(ancestor::svg)])[1])"))
    _drop_navigation(page)
    text = render(page)
    check_text_size(len(text.encode()))
    if len(text) > SHORT_PAGE_CHARS:
        main = _main_text(page)
        text = main if _keeps_most(main, text) else text
    if not text:
        raise Unreadable("no_text", "The page has no text besides navigation. Pages drawn by scripts are not run.")
    if title and title not in text.partition("\n")[0]:
        text = f"# {title}\n\n{text}"
    check_text_size(len(text.encode()))
    return text, title


def _parse(data: bytes) -> html.HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers show what follows a stray end tag, and lxml would drop it.
    page = html.document_fromstring(_END_TAGS.sub(b"", data) + b"<p>", parser)
    # At a fatal error lxml stops, and returns the part that it had read.
    if parser.error_log.filter_from_fatals():
        raise Unreadable("no_text", "The page is nested too deeply, or too large, to be read in full.")
    return page


def _drop_navigation(page: html.HtmlElement) -> None:
    for element in page.iterdescendants(etree.Element):
        if _is_navigation(element):
            element.tag = "nav"
    etree.strip_elements(page, "nav", *_UNSEEN, with_tail=False)


def _is_navigation(element: html.HtmlElement) -> bool:
    if element.tag in ("body", "main"):
        return False
    if element.get("role") in _LANDMARKS or element.get("hidden") == "":
        return True
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    if element.tag == "footer" or not _NAVIGATION_NAMES.isdisjoint(names):
        # An article's own footer, or a section that is about navigation, is content.
        return next(element.iterancestors("article", "main"), None) is None
    if element.tag in ("header", "aside") or not _MENU_NAMES.isdisjoint(names):
        return _mostly_links(element)
    return False


def _mostly_links(element: html.HtmlElement) -> bool:
    linked = sum(len(one_line(link.text_content())) for link in element.xpath(".//a[not(ancestor::h1)]"))
    return linked * 2 > len(one_line(element.text_content()))


def _keeps_most(main: str, whole: str) -> bool:
    """With navigation already gone, losing over half of the text or of the headings means that content went too."""
    return 2 * len(main) >= len(whole) and 2 * main.count("\n#") >= whole.count("\n#")


def _main_text(page: html.HtmlElement) -> str:
    from trafilatura import bare_extraction
    from trafilatura.settings import Document

    articles = page.findall(".//article")
    if len(articles) > 1:  # it would keep the first alone
        for article in articles:
            article.tag = "section"
    # Where it finds no container, trafilatura keeps paragraphs and loses headings. This gives it one to fall back on.
    body = page.body
    body.tag = "main"
    etree.SubElement(page, "body").append(body)
    found = bare_extraction(page, favor_recall=True, include_comments=False, fast=True)
    return render(found.body) if isinstance(found, Document) else ""
