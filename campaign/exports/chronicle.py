"""The campaign's story, round by round, as blocks. Nothing that was undone is in it."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import merge
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from django.db.models import Max, Min

from battles.models import Battle
from campaign.core.ranking import Figures, columns, contenders, shown, status_of, verdict
from campaign.core.standings import faction_figures
from campaign.exports import chunks
from campaign.exports.battle_blocks import told_battles
from campaign.exports.blocks import Block, Bullets, Heading, Paragraph, Row, TableBlock
from campaign.exports.post_blocks import told_posts
from campaign.models import RoundStanding
from factions.models import Faction, StatCard, Status
from factions.selectors import factions
from factions.stat_cards import cards_of, stat_cards, text_lines
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.history import mentions_of
from ledger.mentions import DEEDS
from ledger.models import Campaign, Entry, Mention, Phase, Ranking
from playbook.words import inches

# A round's number, and some of its blocks.
Passage = tuple[int, list[Block]]


def of_campaign(books: Books) -> Iterator[Block]:
    campaign = books.campaign
    ended = campaign.phase == Phase.ENDED
    so_far = f"so far, up to round {campaign.round}" if campaign.round else "so far"
    yield Heading(1, campaign.name, "The whole chronicle" if ended else f"The chronicle {so_far}")
    yield from _rounds(books)
    if ended:
        won = verdict(faction_figures(books), campaign)
        yield Paragraph(f"The campaign ended in round {campaign.round}. {won}", strong=True)
    yield from _stat_cards(books)


def _stat_cards(books: Books) -> Iterator[Block]:
    if stat_cards(books):
        yield Heading(2, "Stat cards")
    headings = ("Card", "Size", "Value", "Action", "Move", "Armor", "Power", "Weapons and more")
    for faction in factions(books):
        if cards := cards_of(books, faction):
            yield Heading(3, faction.name)
            yield TableBlock(headings, [_card_row(card) for card in cards])


def _card_row(card: StatCard) -> Row:
    stats = str(card.size), inches(card.value), card.action, card.move, card.armor, card.power
    return Row(card.name, (*stats, "; ".join(text_lines(card))))


def of_round(books: Books, round: int) -> Iterator[Block]:
    yield Heading(1, books.campaign.name, "From the chronicle")
    yield from _rounds(books, round=round)


def of_battle(books: Books, battle: Battle) -> Iterator[Block]:
    yield Heading(1, books.campaign.name, "A battle report")
    for _, blocks in told_battles(books, 2, pk=battle.pk):
        yield from blocks


def _rounds(books: Books, **where: int) -> Iterator[Block]:
    """The chronicle's blocks, round by round.

    Each source runs in the order of rounds, so merging them needs no query for each round.
    """
    passages = merge(
        told_battles(books, 3, **where),
        told_posts(books, where.get("round", 0), where.get("round")),
        _deeds(books, **where),
        _standings(books, **where),
        key=itemgetter(0),
    )
    for round, told in groupby(passages, itemgetter(0)):
        yield Heading(2, f"Round {round}" if round else "The founding")
        for _, blocks in told:
            yield from blocks


class Notable(NamedTuple):
    """Something that the chronicle tells besides battles and standings."""

    round: int
    is_ruling: bool
    text: str


def _deeds(books: Books, **where: int) -> Iterator[Passage]:
    notable = (each for each in _notable(books, **where) if where.get("round", each.round) == each.round)
    for round, told in groupby(notable, attrgetter("round")):
        deeds: list[str] = []
        rulings: list[str] = []
        for each in told:
            (rulings if each.is_ruling else deeds).append(each.text)
        if deeds:
            yield round, [Heading(3, "Between the battles" if round else "How it began"), Bullets(deeds)]
        if rulings:
            yield round, [Heading(3, "Rulings"), Bullets(rulings)]


def _notable(books: Books, **where: int) -> Iterator[Notable]:
    """What the chronicle tells, oldest first. A batch gives only its notable steps, each in its own round."""
    campaign = books.campaign
    chronicled = {type for type, command in COMMANDS.items() if command.chronicled}
    for chunk in chunks.log_chunks(campaign, *_span(campaign, **where)):
        standing = [line.entry for line in chunk if not line.undone]
        batches = [each.pk for each in standing if each.type == "batch"]
        steps: dict[int, list[Notable]] = defaultdict(list)
        for mention in Mention.objects.filter(entry__in=batches, figure=DEEDS).order_by("pk"):
            told = ((step["type"] == "ruling", step["text"]) for step in mention.after or ())
            steps[mention.entry_id] += [Notable(int(mention.key), *each) for each in told]
        # The first release kept no sentence for each step, so its batches are told whole.
        whole = Entry.objects.filter(pk__in=set(batches) - steps.keys()).values_list("pk", "inputs")
        inside = {pk: _types_in(inputs) for pk, inputs in whole}
        for entry in standing:
            yield from steps.get(entry.pk, ())
            if (types := inside.get(entry.pk, {entry.type})) & chronicled:
                yield Notable(entry.round, "ruling" in types, entry.summary)


def _span(campaign: Campaign, round: int | None = None) -> tuple[int, int]:
    """The oldest and newest revisions that may tell of a round."""
    if round is None:
        return 1, campaign.revision
    sources = campaign.entries.filter(round=round), mentions_of(campaign, "round", str(round), DEEDS)
    spans = [rows.aggregate(Min("revision"), Max("revision")) for rows in sources]
    ends = [revision for span in spans for revision in span.values() if revision]
    return min(ends, default=1), max(ends, default=0)


def _types_in(batch: Any) -> set[str]:
    """The command types in a batch. An imported entry's inputs may have any shape."""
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
    """The standings as a table.

    From `faction_figures`, kept or fresh, best first. The figure that ranks them is the first column.
    A team's sums come before its Factions.
    """
    crests, by = {faction.key: faction.crest for faction in books.find(Faction)}, books.campaign.ranking
    labels = columns(books.campaign) | {Ranking.ARMY: "Army"}
    names = list(dict.fromkeys((by, *(each for each in labels if each != Ranking.PRODUCTION))))

    def row(each: Figures) -> Row:
        status = status_of(each)
        marks = [
            "team" if "members" in each else each.get("team"),
            None if status == Status.PRESENT else status,
        ]
        name = each["name"] + (f" ({told})" if (told := ", ".join(filter(None, marks))) else "")
        return Row(name, tuple(shown(each, column) for column in names), crests.get(each.get("key", "")))

    rows = [row(each) for placed in contenders(figures, by) for each in (placed.figures, *placed.members)]
    return TableBlock(("Faction", *(labels[name] for name in names)), rows, figures=len(names))
