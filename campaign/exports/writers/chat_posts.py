"""Blocks as chat posts: each short enough, and none able to mention anybody."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import wrap

from battles.stories.strips import RUN
from campaign.exports.blocks import Block, Bullets, Heading, Link, Paragraph, Picture, StoryBlock, TableBlock
from campaign.exports.writers.story_tree import HEADINGS, story_tree
from campaign.notices.chat import harmless
from playbook.words import counted, shortened

DISCORD = 2000
PREVIEWS = 5  # the addresses in one post that Discord shows
# Making a line harmless can double it, and so can counting it as Discord does; never both for one letter.
LONGEST_LINE = 700
EXCERPT = 280
NUMBERING = len("(9999/9999)\n")


def length(text: str) -> int:
    """A text's length in UTF-16 units, the strictest way to count: an emoji is two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def as_posts(
    blocks: Iterable[Block], *, longest: int = DISCORD, bold: str = "**", shown: int = RUN
) -> list[str]:
    """A post ends between sections where it can, and otherwise between lines. A strip has `shown` panels."""

    def fits(text: str) -> bool:
        return length(text) <= longest - NUMBERING and text.count("://") <= PREVIEWS

    posts = [""]
    for section in _sections(_abridged(blocks, shown), bold):
        whole = "\n".join(section)
        gap = "\n\n"
        for piece in [whole] if fits(whole) else section:
            joined = f"{posts[-1]}{gap}{piece}" if posts[-1] else piece
            if fits(joined):
                posts[-1] = joined
            else:
                posts.append(piece)
            gap = "\n"
    if len(posts) == 1:
        return posts
    return [f"({number}/{len(posts)})\n{post}" for number, post in enumerate(posts, 1)]


def _sections(blocks: Iterable[Block], bold: str) -> list[list[str]]:
    """The blocks' lines, in sections.

    Each runs from a heading to the next, and headings in a row stay together.
    """
    sections: list[list[str]] = [[]]
    has_body = False
    for block in blocks:
        if isinstance(block, Heading) and has_body:
            sections.append([])
        has_body = not isinstance(block, Heading)
        sections[-1] += _lines(block, bold)
    return sections


def _abridged(blocks: Iterable[Block], most: int) -> Iterator[Block]:
    """Only the opening of each strip, since a forum battle's would fill a chat."""
    for is_strip, group in groupby(blocks, lambda block: isinstance(block, StoryBlock | Picture)):
        some = list(group)
        shown = most if is_strip else len(some)
        yield from some[:shown]
        if more := sum(bool(getattr(block, "panel", None)) for block in some[shown:]):
            yield Paragraph(f"And {counted(more, 'more panel')}.")


def _lines(block: Block, bold: str) -> Iterator[str]:
    match block:
        case Heading(level, text, note):
            yield from _wrapped(text.upper() if level == 2 else text, {1: "⚑ ", 2: ""}.get(level, "▸ "), bold)
            yield from _wrapped(note)
        case Paragraph(text, strong):
            yield from _wrapped(text, "", bold if strong else "")
        case Link(text, address):
            yield f"{harmless(text)}: {address}"
        case Bullets(items):
            for item in items:
                yield from _wrapped(item, "• ")
        case TableBlock(headings, rows):
            for row in rows:
                cells = (f"{name}: {cell}" for name, cell in zip(headings[1:], row.cells, strict=True))
                yield from _wrapped(" · ".join([row.name, *cells]), "• ")
        case StoryBlock(byline, markdown):
            yield from _wrapped(": ".join(filter(None, [byline, markdown and f"“{_excerpt(markdown)}”"])))
        case Picture(caption, address=address, number=number):
            said = _wrapped(shortened(" ".join(caption.split()), EXCERPT))
            # As one line, so that a picture and its caption are in one post.
            if line := "\n".join(filter(None, [*said, address or (number and f"(Picture {number})") or ""])):
                yield line


def _wrapped(text: str, opening: str = "", bold: str = "") -> Iterator[str]:
    for part in wrap(text, LONGEST_LINE, break_on_hyphens=False):
        if line := harmless(part):
            # At the start of a line, these would make a heading or a list.
            guard = "\N{ZERO WIDTH SPACE}" if line[0] in "#-+" else ""
            yield f"{opening}{bold}{guard}{line}{bold}"
            opening = ""


def _excerpt(markdown: str) -> str:
    tree = story_tree(markdown)
    prose = [each for each in tree if each.tag not in HEADINGS] or [tree]
    return shortened(" ".join(" ".join("".join(each.itertext()) for each in prose).split()), EXCERPT)
