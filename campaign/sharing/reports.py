"""A battle's report, or one turn of it, as a stranger may read it. It names Factions, and never a member."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice

from battles.models import Battle, Panel, Party, Side, Story
from battles.selectors import battle_keyed, fighting
from battles.stories.strips import panels_of, run_of
from battles.verdict import verdict
from campaign.exports.battle_blocks import picture_of
from campaign.exports.blocks import Block, Bullets, Heading, Link, Paragraph, Picture, StoryBlock
from campaign.exports.outside import READ_IT, addressed
from campaign.models import BattleLink, Turn
from campaign.sharing.links import link_of
from ledger.access.caller import Caller
from ledger.books import Books
from playbook.refusal import Refusal, invalid
from playbook.words import listed

AT_ONCE = 100  # panels


def heading_of(story: Story) -> str:
    return story.title or (f"As told for {story.faction}" if story.faction else "From the table")


@dataclass(frozen=True)
class Report:
    books: Books  # a stranger's, whoever asks
    battle: Battle
    turn: Turn | None = None
    site: str = ""  # the site's public address, if it has one

    @cached_property
    def link(self) -> BattleLink | None:
        return link_of(self.battle)

    @property
    def address(self) -> str:
        """Where somebody on the internet can read it, if they can."""
        return self.site + self.link.path if self.site and self.link else ""

    @property
    def story_id(self) -> int | None:
        return self.turn.story_id if self.turn else None

    @property
    def parties(self) -> list[Party]:
        return sorted(fighting(self.books, self.battle), key=lambda party: Side.values.index(party.side))

    @property
    def billing(self) -> str:
        """“Lions and Ninjas against Dragons”."""
        sides: dict[str, list[str]] = {}
        for party in self.parties:
            alone = party.faction.key if party.side == Side.MEDDLER else ""
            sides.setdefault(f"{party.side}:{alone}", []).append(party.faction.name)
        locals_ = [self.battle.locals_name] if self.battle.locals_value else []
        return " against ".join([*map(listed, sides.values()), *locals_])

    @property
    def ending(self) -> str:
        return f"{verdict(self.battle).headline}." if self.battle.settled else ""

    @property
    def losses(self) -> list[str]:
        return [event["text"] for event in self.battle.events if event["rule"] == "P6"]

    @cached_property
    def _of_turn(self) -> list[Panel]:
        return panels_of(self.books, [self.story_id])[self.story_id] if self.story_id else []

    def panels(self) -> Iterator[Panel]:
        """In reading order, and a few at a time."""
        if self.turn:
            yield from self._of_turn
            return
        start = ""
        while True:
            run = run_of(self.books, self.battle, start, AT_ONCE)
            yield from run.panels
            if not (start := run.onward):
                return

    def blocks(
        self, show: Callable[[Picture], Picture] | None = None, most: int | None = None
    ) -> Iterator[Block]:
        """The report, or its first `most` panels. Its pictures have addresses if they can, and else numbers."""
        numbers, panels = count(1), self.panels()

        def usual(picture: Picture) -> Picture:
            return (
                addressed(picture, self.address) if self.address else replace(picture, number=next(numbers))
            )

        yield Heading(1, self.battle.title, self.billing)
        yield from _told(islice(panels, most), show or usual)
        if next(panels, None):
            yield Paragraph("The story goes on.")
        elif self.ending and not self.turn:
            yield Paragraph(self.ending, strong=True)
            if self.losses:
                yield Bullets(self.losses)
        if self.address and self.turn:
            yield Link("Read on from this turn", f"{self.address}?from={self.story_id}")
        elif self.address:
            yield Link(READ_IT, self.address)


def _told(panels: Iterable[Panel], show: Callable[[Picture], Picture]) -> Iterator[Block]:
    last = None
    for panel in panels:
        if panel.story_id != last:
            last = panel.story_id
            yield Heading(3, heading_of(panel.story))
        yield show(picture_of(panel, panel.photo)) if panel.photo else StoryBlock("", panel.text, panel)


def report_of(books: Books, key: str, turn: object, site: str) -> Report:
    """`turn` is a number as it was sent, or blank for the whole battle."""
    strangers = Books(books.campaign, Caller.onlooker())
    battle = battle_keyed(strangers, key)
    if turn in ("", None):
        return Report(strangers, battle, None, site)
    if not re.fullmatch("[0-9]{1,9}", str(turn)):
        raise invalid("A turn is a whole number. Leave it out for the whole battle.", "turn")
    turns = Turn.objects.filter(battle=battle.pk, series=battle.reopened_at, story__in=Story.objects.all())
    if found := turns.filter(number=int(str(turn))).first():
        return Report(strangers, battle, found, site)
    raise Refusal("not-found", f"This battle has no published turn {turn}.", field="turn")
