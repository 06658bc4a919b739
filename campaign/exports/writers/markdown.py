"""Blocks as CommonMark, with GitHub's tables."""

import re
from collections.abc import Iterable, Iterator
from textwrap import indent
from xml.etree.ElementTree import Element

from campaign.exports.blocks import Block, Bullets, Heading, Link, Paragraph, Picture, StoryBlock, TableBlock
from campaign.exports.writers.story_tree import HEADINGS, Node, children, link_target, paragraphs, story_tree

MARKS = {"em": "*", "strong": "**", "s": "~~"}
_ANYWHERE = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)|!$")
_OPENING = re.compile(r"^( ?(?:\d+(?=[.)](?: |$))|(?=[-+=])))")


def write(title: str, blocks: Iterable[Block]) -> Iterator[str]:
    for text in filter(None, map(_block, blocks)):
        yield text + "\n\n"


def escape(text: str) -> str:
    text = _ANYWHERE.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))
    return _OPENING.sub(r"\1\\", text)


def _block(block: Block) -> str:
    match block:
        case Heading(level, text, note):
            return f"{'#' * level} {escape(text)}" + (f"\n\n*{escape(note)}*" if note else "")
        case Paragraph(text, strong):
            return f"**{escape(text)}**" if strong else escape(text)
        case Link(text, address):
            return f"[{escape(text)}]({link_target(address)})"
        case Bullets(items):
            return "\n".join(f"- {escape(item)}" for item in items)
        case TableBlock(headings, rows, figures):
            rule = ["---"] * (len(headings) - figures) + ["--:"] * figures
            lines = [map(escape, headings), rule, *(map(escape, [row.name, *row.cells]) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case StoryBlock(byline, markdown):
            parts = byline and f"*{escape(byline)}*", _inside(story_tree(markdown))
            return _quoted("\n\n".join(filter(None, parts)))
        case Picture():
            return _picture(block)


def _picture(picture: Picture) -> str:
    caption = escape(picture.caption.strip())
    shown = f"**Picture {picture.number}**" if picture.number else ""
    if picture.address:
        shown = f"![{caption}]({link_target(picture.address)})"
    return "\n\n".join(filter(None, [shown, caption and f"*{caption}*"]))


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _inside(element: Element) -> str:
    return paragraphs(element, _story_block, _run)


def _story_block(element: Element) -> str:
    match element.tag:
        case "blockquote":
            return _quoted(_inside(element))
        case "ul" | "ol":
            items = []
            for number, item in enumerate(element, int(element.get("start", 1))):
                mark = "- " if element.tag == "ul" else f"{number}. "
                items.append(mark + indent(_inside(item), " " * len(mark)).lstrip())
            return "\n".join(items)
        case "pre":
            code = "".join(element.itertext()).rstrip("\n")
            fence = _fence(code, 3)
            return f"{fence}\n{code}\n{fence}"
        case "hr":
            return "***"
        case "tr":
            return " · ".join(map(_inside, element))
        case tag if tag in HEADINGS:
            return f"#### {_inside(element)}"
    return _inside(element)


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", code))])


def _run(nodes: list[Node]) -> str:
    return "".join(map(_inline, nodes)).replace("\n ", "\n")


def _inline(node: Node) -> str:
    if isinstance(node, str):
        return escape(node)
    if node.tag == "br":
        return "\\\n"
    if node.tag == "code":
        code = "".join(node.itertext())
        return f"{_fence(code, 1)} {code} {_fence(code, 1)}"
    text = _run(children(node))
    if address := node.get("href"):
        return f"[{text}]({link_target(address)})"
    return MARKS.get(node.tag, "") + text + MARKS.get(node.tag, "")
