"""Blocks as one HTML file that needs nothing else: no script, font or picture from anywhere."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from battles.stories.markdown import story_html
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
from ledger.ui.art.crests import crest_parts

OPENING = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
"""
CLOSING = """</main>
<footer>Kept with Glorybrick, an unofficial fan tool. BrikWars is by Mike Rayhawk.</footer>
</body>
</html>
"""
CREST = '<svg class="crest" viewBox="0 0 28 32" aria-hidden="true">{}</svg>'


def write(title: str, blocks: Iterable[Block]) -> Iterator[str]:
    style = files("campaign.exports.writers").joinpath("html.css").read_text(encoding="utf-8")
    yield OPENING.format(title=escape(title), style=style)
    for block in blocks:
        yield _block(block) + "\n"
    yield CLOSING


def _block(block: Block) -> str:
    match block:
        case Heading(level, text, note):
            heading = f"<h{level}>{escape(text)}</h{level}>"
            return f'<hgroup>{heading}<p class="note">{escape(note)}</p></hgroup>' if note else heading
        case Paragraph(text, strong):
            return f"<p><strong>{escape(text)}</strong></p>" if strong else f"<p>{escape(text)}</p>"
        case Link(text, address):
            return f'<p><a href="{escape(address)}">{escape(text)}</a></p>'
        case Bullets(items):
            return "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>"
        case TableBlock():
            return _table(block)
        case StoryBlock(byline, markdown):
            note = byline and f'<p class="note">{escape(byline)}</p>'
            return f"<article>{note}{story_html(markdown)}</article>" if markdown else note
        case Picture(caption, jpeg):
            if (pixels := jpeg()) is None:
                return ""
            source = f"data:image/jpeg;base64,{b64encode(pixels).decode()}"
            below = caption and f"<figcaption>{escape(caption)}</figcaption>"
            return f'<figure><img alt="{escape(caption or "A photo")}" src="{source}">{below}</figure>'


def _table(table: TableBlock) -> str:
    kinds = [""] * (len(table.headings) - table.figures) + [' class="num"'] * table.figures
    head = "".join(f"<th{kind}>{escape(text)}</th>" for kind, text in zip(kinds, table.headings, strict=True))
    body = "".join(_row(row, table.headings[1:], kinds[1:]) for row in table.rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _row(row: Row, headings: Sequence[str], kinds: Sequence[str]) -> str:
    crest = CREST.format(crest_parts(row.crest)) if row.crest else ""
    cells = (
        f'<td{kind} data-label="{escape(heading)}">{escape(cell)}</td>'
        for heading, kind, cell in zip(headings, kinds, row.cells, strict=True)
    )
    return f'<tr><th scope="row">{crest}{escape(row.name)}</th>{"".join(cells)}</tr>'
