"""A story as the site shows it, as a tree, so that every format allows just the same markup."""

from collections.abc import Callable
from html.parser import HTMLParser
from itertools import groupby
from xml.etree.ElementTree import Element, TreeBuilder

from battles.stories.markdown import story_html

Node = Element | str

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | {"p", "ul", "ol", "li", "blockquote", "pre", "hr", "table", "thead", "tbody", "tr"}
EMPTY = {"br", "hr", "img"}


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in EMPTY:
            self.tree.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in EMPTY:
            self.tree.end(tag)

    def handle_data(self, data: str) -> None:
        self.tree.data(data)


def story_tree(markdown: str) -> Element:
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
