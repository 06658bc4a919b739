"""Dividing BBCode into posts that a forum takes."""

import html
import re
from collections.abc import Iterable, Iterator

LONGEST = 60_000  # phpBB's default `max_post_chars`
GAP = "\n\n"
# A typed bracket with its empty tag, a picture, a tag, or up to a word. Our writer makes nothing else.
TOKEN = re.compile(r"\[\[b]\[/b]|\[img].*?\[/img]|\[(/?)([a-z]+|\*)[^]]*]|\s|[^[\s]{1,100}")


def size(text: str) -> int:
    """A text's length at the worst: phpBB counts it once escaped for HTML, and a browser sends a line's end as two."""
    return len(html.escape(text)) + text.count("\n")


def packed(passages: Iterable[str], longest: int = LONGEST) -> Iterator[str]:
    """As few posts as hold the passages in order. Only a passage that is itself too long is cut."""
    held: list[str] = []
    used = 0
    for passage in passages:
        for piece in [passage] if size(passage) <= longest else _cut(passage, longest):
            if held and used + size(piece) > longest:
                yield GAP.join(held)
                held, used = [], 0
            held.append(piece)
            used += size(piece + GAP)
    if held:
        yield GAP.join(held)


def _cut(passage: str, longest: int) -> Iterator[str]:
    """Each piece closes the tags that are open where it ends, and the next opens them again."""
    opened: list[tuple[str, str]] = []  # each tag's name, and what opens it again
    piece: list[str] = []
    used = 0
    for token in TOKEN.finditer(passage):
        text, closes, name = token[0], token[1], token[2]
        closing = "".join(f"[/{each}]" for each, _ in reversed(opened))
        if not closes and used + size(text) + len(closing) + len(f"[/{name or ''}]") > longest:
            yield "".join(piece) + closing
            piece = [again for _, again in opened]
            used = sum(map(size, piece))
        piece.append(text)
        used += size(text)
        if closes:
            opened.pop()
        elif name and name != "*":
            opened.append((name, f"{text}[*]" if name == "list" else text))
    yield "".join(piece)
