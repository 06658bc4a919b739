"""Blocks as BBCode that a phpBB forum takes as it is installed: it has no tables, and no strikethrough."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from xml.etree.ElementTree import Element

from campaign.exports.blocks import (
    Block,
    Bullets,
    Heading,
    Link,
    Paragraph,
    Picture,
    Row,
    StoryBlock,
    TableBlock,
)
from campaign.exports.writers.bbcode_parts import GAP, packed
from campaign.exports.writers.story_tree import HEADINGS, Node, children, link_target, paragraphs, story_tree

MARKS = {"em": ("[i]", "[/i]"), "strong": ("[b]", "[/b]"), "s": ("~~", "~~")}
DEEPEST_QUOTE = 3  # phpBB's default `max_quote_depth`
CUT = "-------- Part {}: start a new post here --------"


def write(title: str, blocks: Iterable[Block]) -> Iterator[str]:
    """One file, with a line wherever a forum needs a new post."""
    for number, part in enumerate(parts(blocks), 1):
        yield (CUT.format(number) + GAP if number > 1 else "") + part + GAP


def parts(blocks: Iterable[Block]) -> Iterator[str]:
    """The blocks as posts, each short enough for a forum."""
    return packed(_passages(blocks))


def _passages(blocks: Iterable[Block]) -> Iterator[str]:
    """Each block's text. A heading or a byline stays with what follows it."""
    held = []
    for block in blocks:
        if text := _block(block):
            held.append(text)
            if not (isinstance(block, Heading) or (isinstance(block, StoryBlock) and not block.markdown)):
                yield GAP.join(held)
                held = []
    if held:
        yield GAP.join(held)


def escape(text: str) -> str:
    """Text that is safe in BBCode.

    BBCode has no escape that all forums know, but an empty tag after a bracket breaks it unseen.
    """
    return re.sub(r"\s+", " ", text).replace("[", "[[b][/b]")


def _lines(text: str) -> str:
    return "\n".join(map(escape, text.split("\n")))


def _block(block: Block) -> str:
    match block:
        case Heading(level, text, note):
            heading = f"[b][u]{escape(text)}[/u][/b]" if level < 3 else f"[b]{escape(text)}[/b]"
            return heading + (f"\n[i]{escape(note)}[/i]" if note else "")
        case Paragraph(text, strong):
            return f"[b]{escape(text)}[/b]" if strong else escape(text)
        case Link(text, address):
            return _link(address, escape(text))
        case Bullets(items):
            return _list(map(escape, items))
        case TableBlock(_, rows):
            return _list(_row(block, row) for row in rows)
        case StoryBlock(byline, markdown):
            pieces = byline and f"[i]{escape(byline)}[/i]", _inside(story_tree(markdown))
            return GAP.join(filter(None, pieces))
        case Picture():
            return _picture(block)


def _picture(picture: Picture) -> str:
    shown = f"[b](Picture {picture.number})[/b]" if picture.number else ""
    if picture.address:
        shown = _link(picture.address, f"[img]{link_target(picture.small_address)}[/img]")
    caption = _lines(picture.caption.strip())
    return "\n".join(filter(None, [shown, caption and f"[i]{caption}[/i]"]))


def _link(address: str, text: str) -> str:
    return f"[url={link_target(address)}]{text}[/url]"


def _list(items: Iterable[str], kind: str = "") -> str:
    return f"[list{kind}]\n" + "".join(f"[*]{item}\n" for item in items) + "[/list]"


def _row(table: TableBlock, row: Row) -> str:
    cells = (f"{heading}: {cell}" for heading, cell in zip(table.headings[1:], row.cells, strict=True))
    return f"[b]{escape(row.name)}[/b] · {escape(' · '.join(cells))}"


def _inside(element: Element, quotes: int = 0) -> str:
    return paragraphs(element, partial(_story_block, quotes=quotes), _run)


def _story_block(element: Element, quotes: int) -> str:
    inside = partial(_inside, quotes=quotes)
    match element.tag:
        case "blockquote" if quotes < DEEPEST_QUOTE:
            return f"[quote]{_inside(element, quotes + 1)}[/quote]"
        case "ul" | "ol":
            return _list(map(inside, element), "=1" if element.tag == "ol" else "")
        case "pre":
            code = "".join(element.itertext()).rstrip("\n")
            # A bracket could close the tag from inside.
            return _lines(code) if "[" in code else f"[code]{code}[/code]"
        case "hr":
            return "* * *"
        case "tr":
            return " · ".join(map(inside, element))
        case tag if tag in HEADINGS:
            return f"[b]{inside(element)}[/b]"
    return inside(element)


def _run(nodes: list[Node]) -> str:
    return "".join(map(_inline, nodes)).replace("\n ", "\n")


def _inline(node: Node) -> str:
    if isinstance(node, str):
        return escape(node)
    if node.tag == "br":
        return "\n"
    text = _run(children(node))
    if address := node.get("href"):
        return _link(address, text)
    opening, closing = MARKS.get(node.tag, ("", ""))
    return opening + text + closing
