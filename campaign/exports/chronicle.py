"""The campaign's story, round by round, as blocks. Nothing that was undone is in it."""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Max, Min

from battles.models import Battle
from campaign.core.ranking import ranked, shown, verdict
from campaign.core.standings import faction_figures
from campaign.exports import chunks
from campaign.exports.battle_blocks import told_battles
from campaign.exports.blocks import Block, Bullets, Heading, Paragraph, Row, TableBlock
from campaign.models import RoundStanding
from factions.models import Faction, Status
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Entry, Phase, Ranking

# A round's number, and some of its blocks.
Passage = tuple[int, list[Block]]


def of_campaign(books: Books) -> Iterator[Block]:
    campaign = books.campaign
    ended = campaign.phase == Phase.ENDED
    so_far = f"so far, up to round {campaign.round}" if campaign.round else "so far"
    yield Heading(1, campaign.name, "The whole chronicle" if ended else f"The chronicle {so_far}")
    yield from _rounds(books)
    if ended:
        won = verdict(faction_figures(books), campaign.ranking)
        yield Paragraph(f"The campaign ended in round {campaign.round}. {won}", strong=True)


def of_round(books: Books, round: int) -> Iterator[Block]:
    yield Heading(1, books.campaign.name, "From the chronicle")
    yield from _rounds(books, round=round)


def of_battle(books: Books, battle: Battle) -> Iterator[Block]:
    yield Heading(1, books.campaign.name, "A battle report")
    for _, blocks in told_battles(books, 2, pk=battle.pk):
        yield from blocks


def _rounds(books: Books, **where: int) -> Iterator[Block]:
    """Each source runs in the order of rounds, so merging them needs no query for each round."""
    passages = merge(
        told_battles(books, 3, **where), _deeds(books, **where), _standings(books, **where), key=itemgetter(0)
    )
    for round, told in groupby(passages, itemgetter(0)):
        yield Heading(2, f"Round {round}" if round else "The founding")
        for _, blocks in told:
            yield from blocks


def _deeds(books: Books, **where: int) -> Iterator[Passage]:
    for round, told in groupby(_notable_entries(books, **where), lambda each: each[0].round):
        deeds: list[str] = []
        rulings: list[str] = []
        for entry, types in told:
            (rulings if "ruling" in types else deeds).append(entry.summary)
        if deeds:
            yield round, [Heading(3, "Between the battles" if round else "How it began"), Bullets(deeds)]
        if rulings:
            yield round, [Heading(3, "Rulings"), Bullets(rulings)]


def _notable_entries(books: Books, **where: int) -> Iterator[tuple[Entry, set[str]]]:
    """Each with its type, or for a batch the types of its commands."""
    entries = books.campaign.entries.filter(**where)
    chronicled = {type for type, command in COMMANDS.items() if command.chronicled}
    span = entries.aggregate(oldest=Min("revision", default=1), newest=Max("revision", default=0))
    for chunk in chunks.log_chunks(books.campaign, **span):
        standing = [line.entry for line in chunk if not line.undone]
        batches = entries.filter(revision__in=[each.revision for each in standing if each.type == "batch"])
        inside = {
            revision: _types_in(inputs) for revision, inputs in batches.values_list("revision", "inputs")
        }
        for entry in standing:
            types = inside.get(entry.revision, {entry.type})
            if types & chronicled and where.get("round", entry.round) == entry.round:
                yield entry, types


def _types_in(batch: Any) -> set[str]:
    """An imported entry's inputs may have any shape."""
    match batch:
        case {"commands": list(commands)}:
            return {str(command.get("type")) for command in commands if isinstance(command, dict)}
    return set()


def _standings(books: Books, **where: int) -> Iterator[Passage]:
    campaign = books.campaign
    kept = RoundStanding.objects.filter(campaign=campaign, **where).only("round", "factions")
    for chunk in chunks.chunks(kept.filter(round__lt=campaign.round), "round", chunks.WIDE_ROWS):
        for each in chunk:
            yield each.round, [Heading(3, str(each)), standings_table(books, each.factions)]
    if where.get("round", campaign.round) == campaign.round:
        heading = Heading(3, "Final standings" if campaign.phase == Phase.ENDED else "As things stand")
        figures = faction_figures(books)
        table = standings_table(books, figures) if figures else Paragraph("No Faction has been founded yet.")
        yield campaign.round, [heading, table]


def standings_table(books: Books, figures: list[dict[str, Any]]) -> TableBlock:
    """From `faction_figures`, kept or fresh, best first. The figure that ranks them is the first column."""
    colours, by = {faction.key: faction.colour for faction in books.find(Faction)}, books.campaign.ranking
    columns = list(dict.fromkeys((Ranking(by), *(each for each in Ranking if each != Ranking.PRODUCTION))))
    rows = []
    for each in (placed.figures for placed in ranked(figures, by)):
        name = each["name"] + ("" if each["status"] == Status.PRESENT else f" ({each['status']})")
        rows.append(Row(name, tuple(shown(each, column) for column in columns), colours.get(each["key"], "")))
    headings = ("Army" if column == Ranking.ARMY else column.label for column in columns)
    return TableBlock(("Faction", *headings), rows, figures=len(columns))
