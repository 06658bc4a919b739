"""Stories and layout notes are Markdown. This is the one way from there to HTML."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString
from django.utils.text import Truncator

from battles.models import Panel

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# A story sits under its page's own h1 and h2.
DEMOTION = 2
TAGS = "a blockquote br code em h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead tr ul"
# Short rows are padded and a link's definition is repeated, so a short text could become a vast page.
MOST_CELLS = 5_000
MOST_IN_LINKS = 200_000  # characters


def story_html(text: str) -> SafeString:
    """A story's Markdown as safe HTML.

    Raw HTML is shown as text, and a picture becomes a link, so that reading a story fetches nothing.
    """
    import nh3

    tables = _cells(text) <= MOST_CELLS
    markdown = _markdown(tables=tables, references=True)
    tokens = markdown.parse(text)
    if _in_links(tokens) > MOST_IN_LINKS:
        tokens = _markdown(tables=tables, references=False).parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + DEMOTION, 6)}"
        elif token.children:
            token.children = list(_without_images(token.children))
    cleaned = nh3.clean(
        markdown.renderer.render(tokens, markdown.options, {}),
        tags=set(TAGS.split()),
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow noopener noreferrer",
    )
    return SafeString(cleaned)


def excerpt(panels: Iterable[Panel], longest: int) -> str:
    """How some panels begin, as one line of plain text."""
    import nh3

    words: list[str] = []
    for panel in panels:
        plain = panel.text if panel.photo_id else unescape(nh3.clean(story_html(panel.text), tags=set()))
        words += plain.split()
        if len(" ".join(words)) > longest:
            break
    return Truncator(" ".join(words)).chars(longest)


def _without_images(tokens: "list[Token]") -> "Iterator[Token]":
    """Each picture as a link to it, in the words that describe it. Inside a link, it is just those words."""
    from markdown_it.token import Token

    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if token.type != "image":
            yield token
            continue
        described = "".join(child.content for child in token.children or ()).strip()
        words = Token("text", "", 0, content=described or "a picture")
        opening = Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
        yield from [words] if in_link else [opening, words, Token("link_close", "a", -1)]


def _cells(text: str) -> int:
    """An upper bound on its tables' cells: each line counts as the widest above it in its paragraph."""
    cells = width = 0
    for line in re.split(r"\r\n?|\n", text):
        width = max(width, line.count("|") + 1 if "|" in line else 0) if line.strip(" \t") else 0
        cells += width
    return cells


def _in_links(tokens: "list[Token]") -> int:
    inline = (child for token in tokens for child in token.children or ())
    return sum(len(str(value)) for child in inline for value in child.attrs.values())


@cache
def _markdown(*, tables: bool, references: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    if tables:
        markdown.enable("table")
    if not references:
        markdown.disable("reference")
    return markdown.enable("strikethrough")
