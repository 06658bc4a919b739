"""The entry point of every export, for the pages, the API and the command line."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.utils.text import slugify

from battles.selectors import battle_keyed
from campaign.exports import chronicle, json_export, log_csv, workbook, zip_export
from campaign.exports.blocks import Block
from campaign.exports.outside import for_outside, public_addresses
from campaign.exports.writers import bbcode, html, markdown
from ledger.books import Books
from ledger.ui.addresses import public_site
from playbook.refusal import Refusal, invalid
from playbook.words import listed


@dataclass(frozen=True)
class Format:
    ending: str
    content_type: str


@dataclass(frozen=True)
class Export:
    filename: str  # in ASCII, with nothing that a header or a file system minds
    content_type: str
    pieces: Iterator[bytes]


FORMATS = {
    "zip": Format(".zip", "application/zip"),
    "json": Format(".json", "application/json"),
    "csv": Format("-log.csv", "text/csv; charset=utf-8"),
    "xlsx": Format(".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "md": Format(".md", "text/markdown; charset=utf-8"),
    "html": Format(".html", "text/html; charset=utf-8"),
    "bbcode": Format(".bbcode.txt", "text/plain; charset=utf-8"),
}
STREAMS: dict[str, Callable[[Books], Iterator[bytes]]] = {
    "zip": zip_export.stream,
    "json": json_export.stream,
    "csv": lambda books: encoded(log_csv.write(books)),
    "xlsx": workbook.stream,
}
WRITERS = {"md": markdown.write, "html": html.write, "bbcode": bbcode.write}


def export(books: Books, name: str = "json", battle: str = "", round: str = "", site: str = "") -> Export:
    """Start an export.

    Any refusal is raised here, before the first byte. `battle` and `round` are as they were typed.
    `site` is the site's public address, if a request tells more of it than the settings do.
    """
    if name not in FORMATS:
        raise invalid(f"There is no such format. Choose {listed(FORMATS, 'or')}.", "as")
    format, stem = FORMATS[name], slugify(books.campaign.slug) or "campaign"
    if name in WRITERS:
        part, title, blocks = _chronicle(books, battle, round)
        blocks = for_outside(blocks, public_addresses(books.campaign, site or public_site()))
        pieces = encoded(WRITERS[name](f"{books.campaign.name}: {title}", blocks))
        return Export(f"{stem}-{part}{format.ending}", format.content_type, pieces)
    if battle or round:
        field = "battle" if battle else "round"
        raise invalid(f"Only the chronicle ({listed(WRITERS, 'or')}) can cover one {field}.", field)
    return Export(stem + format.ending, format.content_type, STREAMS[name](books))


def _chronicle(books: Books, battle: str, round: str) -> tuple[str, str, Iterator[Block]]:
    """What to call the file and the document, and its blocks."""
    if battle and round:
        raise invalid("Ask for one battle or one round, not both.", "round")
    if battle:
        if not (number := re.fullmatch("(?:battle-)?([0-9]{1,9})", battle)):
            raise Refusal("not-found", "There is no such battle. Name one like battle-3.", field="battle")
        fought = battle_keyed(books, f"battle-{int(number[1])}")
        return fought.key, fought.title, chronicle.of_battle(books, fought)
    if round:
        if not re.fullmatch("[0-9]{1,9}", round):
            raise invalid("A round is a whole number; 0 is the founding.", "round")
        asked, first, last = int(round), books.campaign.first_round, books.campaign.round
        if not books.campaign.has_round(asked):
            nearest = f"latest is {last}" if asked > last else f"first here is {first}"
            raise Refusal("not-found", f"There is no round {asked}; the {nearest}.", field="round")
        title = f"round {asked}" if asked else "the founding"
        return f"round-{asked}", title, chronicle.of_round(books, asked)
    return "chronicle", "the chronicle", chronicle.of_campaign(books)


def encoded(texts: Iterable[str]) -> Iterator[bytes]:
    """As UTF-8, in pieces big enough to be worth sending."""
    waiting = bytearray()
    for text in texts:
        waiting += text.encode()
        if len(waiting) >= 2**15:
            yield bytes(waiting)
            waiting.clear()
    if waiting:
        yield bytes(waiting)
