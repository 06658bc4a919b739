"""A story as the site shows it, as a tree, so that every format allows just the same markup."""

from collections.abc import Callable
from html.parser import HTMLParser
from itertools import groupby
from urllib.parse import quote
from xml.etree.ElementTree import Element, TreeBuilder

from battles.stories.markdown import story_html
from ledger.ui.addresses import is_open_to_strangers

Node = Element | str

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | {"p", "ul", "ol", "li", "blockquote", "pre", "hr", "table", "thead", "tbody", "tr"}
EMPTY = {"br", "hr", "img"}
# Markup inside more than this is left out, since the writers recurse. So is a link that no browser would take.
DEEPEST, LONGEST_LINK = 40, 2000


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree, self.depth = TreeBuilder(), 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kept = {name: value or "" for name, value in attrs}
        address = kept.get("href", "")
        if len(link_target(address)) > LONGEST_LINK or not is_open_to_strangers(address):
            kept.pop("href", None)
        self.depth += tag not in EMPTY
        if self.depth <= DEEPEST:
            self.tree.start(tag, kept)
            if tag in EMPTY:
                self.tree.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in EMPTY:
            if self.depth <= DEEPEST:
                self.tree.end(tag)
            self.depth -= 1

    def handle_data(self, data: str) -> None:
        self.tree.data(data)


def link_target(address: str) -> str:
    """An address with no bracket or space, which would end a link's markup."""
    return quote(address, safe="%/:?#@!$&*+,;=")


def story_tree(markdown: str) -> Element:
    """It is for readers outside the site, so a link that they could not follow is just its text."""
    reader = _Reader()
    reader.feed(f"<div>{story_html(markdown)}</div>")
    reader.close()
    return reader.tree.close()


def children(element: Element) -> list[Node]:
    nodes: list[Node] = [element.text or ""]
    for child in element:
        nodes += [child, child.tail or ""]
    return [node for node in nodes if node != ""]


def paragraphs(element: Element, block: Callable[[Element], str], run: Callable[[list[Node]], str]) -> str:
    """What is in an element, written block by block. Text between blocks is one `run`."""
    written: list[str] = []
    for is_block, nodes in groupby(children(element), lambda node: getattr(node, "tag", "") in BLOCKS):
        if is_block:
            written += (block(node) for node in nodes if isinstance(node, Element))
        else:
            written.append(run(list(nodes)).strip())
    return "\n\n".join(filter(None, written))
