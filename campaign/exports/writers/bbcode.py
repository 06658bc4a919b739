"""Blocks as BBCode. Forums differ over sizes and tables, so it uses neither."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote
from xml.etree.ElementTree import Element

from campaign.exports.blocks import Block, Bullets, Heading, Paragraph, Picture, Row, StoryBlock, TableBlock
from campaign.exports.writers.story_tree import HEADINGS, Node, children, paragraphs, story_tree

TAGS = {"em": "i", "strong": "b", "s": "s", "del": "s"}


def write(title: str, blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        yield _block(block) + "\n\n"


def escape(text: str) -> str:
    """Text that is safe in BBCode.

    BBCode has no escape that all forums know, but an empty tag after a bracket breaks it unseen.
    """
    return re.sub(r"\s+", " ", text).replace("[", "[[b][/b]")


def _block(block: Block) -> str:
    match block:
        case Heading(level, text, note):
            heading = f"[b][u]{escape(text)}[/u][/b]" if level < 3 else f"[b]{escape(text)}[/b]"
            return heading + (f"\n[i]{escape(note)}[/i]" if note else "")
        case Paragraph(text, strong):
            return f"[b]{escape(text)}[/b]" if strong else escape(text)
        case Bullets(items):
            return _list(map(escape, items))
        case TableBlock(_, rows):
            return _list(_row(block, row) for row in rows)
        case StoryBlock(byline, markdown):
            parts = byline and f"[i]{escape(byline)}[/i]", _inside(story_tree(markdown))
            return "[quote]" + "\n\n".join(filter(None, parts)) + "[/quote]" if markdown else parts[0]
        case Picture(caption):
            return f"[i]Pictured: {escape(caption)}[/i]"


def _list(items: Iterable[str], kind: str = "") -> str:
    return f"[list{kind}]\n" + "".join(f"[*]{item}\n" for item in items) + "[/list]"


def _row(table: TableBlock, row: Row) -> str:
    cells = (f"{heading}: {cell}" for heading, cell in zip(table.headings[1:], row.cells, strict=True))
    return f"[b]{escape(row.name)}[/b] · {escape(' · '.join(cells))}"


def _inside(element: Element) -> str:
    return paragraphs(element, _story_block, _run)


def _story_block(element: Element) -> str:
    match element.tag:
        case "blockquote":
            return f"[quote]{_inside(element)}[/quote]"
        case "ul" | "ol":
            return _list(map(_inside, element), "=1" if element.tag == "ol" else "")
        case "pre":
            code = "".join(element.itertext()).rstrip("\n")
            # A bracket could close the tag from inside.
            return "\n".join(map(escape, code.split("\n"))) if "[" in code else f"[code]{code}[/code]"
        case "hr":
            return "* * *"
        case "tr":
            return " · ".join(map(_inside, element))
        case tag if tag in HEADINGS:
            return f"[b]{_inside(element)}[/b]"
    return _inside(element)


def _run(nodes: list[Node]) -> str:
    return "".join(map(_inline, nodes)).replace("\n ", "\n")


def _inline(node: Node) -> str:
    if isinstance(node, str):
        return escape(node)
    if node.tag == "br":
        return "\n"
    text = _run(children(node))
    if address := node.get("href"):
        return f"[url={quote(address, safe='%/:?#@!$&*+,;=')}]{text}[/url]"
    return f"[{tag}]{text}[/{tag}]" if (tag := TAGS.get(node.tag)) else text
