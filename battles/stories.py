"""Stories and layout notes are Markdown. This is the one way from there to HTML."""

from functools import cache
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A story sits under its page's own h1 and h2.
DEMOTION = 2
TAGS = "a blockquote br code em h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead tr ul"


def story_html(text: str) -> SafeString:
    """Raw HTML is shown as text, and a picture becomes a link, so that reading a story fetches nothing."""
    import nh3

    markdown = _markdown()
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + DEMOTION, 6)}"
    cleaned = nh3.clean(
        markdown.renderer.render(tokens, markdown.options, {}),
        tags=set(TAGS.split()),
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow noopener noreferrer",
    )
    return SafeString(cleaned)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    return markdown.enable(["table", "strikethrough"]).disable("image")
