"""Battle reports, as document blocks."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial

from django.utils.dateformat import format as format_date

from battles.models import Battle, BattlePhase, Panel, Photo, Side
from battles.selectors import fighting, names, table_of
from battles.stories.strips import strips_of
from campaign.exports.blocks import Block, Bullets, Heading, Paragraph, Picture, Row, StoryBlock, TableBlock
from campaign.exports.chunks import battle_chunks
from ledger.books import Books
from playbook.words import inches, tally


def told_battles(books: Books, level: int, **where: object) -> Iterator[tuple[int, list[Block]]]:
    """Each battle's round and its blocks, oldest first, under a heading of this level."""
    for fresh, battles in battle_chunks(books, **where):
        strips = strips_of(fresh, battles)
        for battle in battles:
            yield battle.round, battle_report(fresh, battle, level, strips[battle.pk])


def battle_report(books: Books, battle: Battle, level: int, strip: Iterable[Panel]) -> list[Block]:
    return [_heading(battle, level), *panel_blocks(strip), *_forces(books, battle), *_outcome(battle)]


def panel_blocks(panels: Iterable[Panel]) -> Iterator[Block]:
    """Panels as `battles.stories.strips` reads them, each story's under its byline."""
    last = None
    for panel in panels:
        story, byline = panel.story, ""
        if story.pk != last:
            last, byline = story.pk, story.heading + (f", by {story.author_name}" if story.title else "")
        if (photo := panel.photo) is None:
            yield StoryBlock(byline, panel.text, panel)
            continue
        if byline:
            yield StoryBlock(byline, "")
        yield picture_of(panel, photo)


def picture_of(panel: Panel, photo: Photo) -> Picture:
    return Picture(panel.text, partial(_jpeg, photo.pk), photo, panel)


def _jpeg(photo_id: int) -> bytes | None:
    image = Photo.objects.filter(pk=photo_id).values_list("image", flat=True).first()
    return None if image is None else bytes(image)


def _heading(battle: Battle, level: int) -> Heading:
    notes = [f"Battle {battle.number}", f"round {battle.round}"]
    if battle.fortification:
        notes.append(f"{'level' if battle.level else 'Fortification'} {battle.fortification}")
    if battle.played_on:
        notes.append(f"played on {format_date(battle.played_on, 'j F Y')}")
    return Heading(level, battle.title, " · ".join(notes), battle.pk)


def _forces(books: Books, battle: Battle) -> Iterator[Block]:
    called = names(books, battle)
    crests = {party.faction.key: party.faction.crest for party in fighting(books, battle)}
    losses = {each["key"]: Decimal(str(each["lost"])) for each in (battle.outcome or {}).get("payouts", [])}
    rows = []
    for each in sorted(table_of(books, battle).contingents, key=lambda each: Side.values.index(each.side)):
        force = tally(each.fighters) if each.fighters else "–"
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
