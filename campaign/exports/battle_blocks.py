"""Battle reports, as document blocks."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from django.utils.dateformat import format as format_date

from battles.models import Battle, BattlePhase, Photo, Side, Story
from battles.selectors import fighting, names, table_of
from battles.stories.photos import visible_photos
from campaign.exports.blocks import Block, Bullets, Heading, Paragraph, Picture, Row, StoryBlock, TableBlock
from campaign.exports.chunks import battle_chunks
from factions.models import Faction
from ledger.books import Books
from playbook.words import inches, tally


def told_battles(books: Books, level: int, **where: object) -> Iterator[tuple[int, list[Block]]]:
    """Each battle's round and its blocks, oldest first, under a heading of this level."""
    return ((battle.round, blocks) for battle, blocks in battle_reports(books, level, **where))


def battle_reports(books: Books, level: int, **where: object) -> Iterator[tuple[Battle, list[Block]]]:
    for fresh, battles in battle_chunks(books, **where):
        memories: dict[int | None, list[Block]] = defaultdict(list)
        for story in Story.objects.filter(battle__in=battles).order_by("pk"):
            side = f" for {fresh.get(Faction, story.faction_id)}" if story.faction_id else ""
            byline = f"As told by {story.author_name}{side}"
            memories[story.battle_id].append(StoryBlock(byline, story.text))
        for photo in visible_photos(fresh).filter(battle__in=battles).order_by("pk"):
            author = photo.author_name
            caption = f"{photo.caption} (photo by {author})" if photo.caption else f"A photo by {author}"
            memories[photo.battle_id].append(Picture(caption, partial(_jpeg, photo.pk), photo))
        for battle in battles:
            opening = [_heading(battle, level), *_forces(fresh, battle)]
            yield battle, [*opening, *_outcome(battle), *memories[battle.pk]]


def _jpeg(photo_id: int) -> bytes | None:
    image = Photo.objects.filter(pk=photo_id).values_list("image", flat=True).first()
    return None if image is None else bytes(image)


def _heading(battle: Battle, level: int) -> Heading:
    notes = [f"Battle {battle.number}", f"round {battle.round}"]
    if battle.fortification:
        notes.append(f"{'level' if battle.level else 'Fortification'} {battle.fortification}")
    if battle.played_on:
        notes.append(f"played on {format_date(battle.played_on, 'j F Y')}")
    return Heading(level, battle.title, " · ".join(notes))


def _forces(books: Books, battle: Battle) -> Iterator[Block]:
    called = names(books, battle)
    crests = {party.faction.key: party.faction.crest for party in fighting(books, battle)}
    losses = {each["key"]: Decimal(str(each["lost"])) for each in (battle.outcome or {}).get("payouts", [])}
    rows = []
    for each in sorted(table_of(books, battle).contingents, key=lambda each: Side.values.index(each.side)):
        force = tally(unit.name for unit in each.fighters) if each.fighters else "–"
        lost = inches(losses[each.key]) if each.key in losses else "–"
        figures = inches(each.starting_value), str(battle.bennies_given.get(each.key, 0)), lost
        rows.append(Row(called[each.key], (each.side, force, *figures), crests.get(each.key)))
    yield TableBlock(("Who", "Side", "Force", "Worth", "Bennies", "Lost"), rows, figures=3)
    for party in fighting(books, battle):
        if party.first_muster:
            yield Paragraph(f"{party.faction} mustered again after the tactical roll.")
        if party.suicide_run or party.losing:
            stand = "made a Suicide Run" if party.suicide_run else "fought a Losing Battle"
            yield Paragraph(f"{party.faction} {stand}.")


def _outcome(battle: Battle) -> Iterator[Block]:
    if not battle.outcome:
        waiting = battle.phase == BattlePhase.SPOILS
        yield Paragraph("The result is not settled yet." if waiting else "This battle is not over yet.")
        return
    verdict, *events = (event["text"] for event in battle.events)
    fate = events.pop() if battle.claim and events else ""
    yield Paragraph(verdict, strong=True)
    if events:
        yield Bullets(events)
    if fate:
        yield Paragraph(fate, strong=True)
    elif battle.is_open:
        yield Paragraph(f"The fate of {battle.place} is yet to be chosen.")
