"""One round's edition: its results, map changes, standings and next fixtures."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from battles.models import Battle, Panel, Party, Story, StoryKind
from battles.selectors import this_round
from battles.stories.strips import panels_of
from battles.verdict import verdict as battle_verdict
from campaign.core.ranking import explained, verdict
from campaign.core.standings import battlefield_figures, faction_figures
from campaign.exports.battle_blocks import battle_report, panel_blocks
from campaign.exports.blocks import Block, Bullets, Heading, Paragraph, Picture, TableBlock
from campaign.exports.chronicle import standings_table
from campaign.exports.post_blocks import HEADING, latest_posts
from campaign.gazette import fixtures
from campaign.gazette.changes import map_changes
from campaign.maps.scene import Kept, kept_figures
from ledger.books import Books
from ledger.models import Phase
from playbook.refusal import Refusal
from playbook.words import counted


@dataclass(frozen=True)
class Edition:
    campaign: str
    round: int
    over: bool
    reports: list[tuple[Battle, list[Block]]]  # each begins with its heading
    posts: list[list[Panel]]
    changes: list[str]
    standings_heading: str
    standings: TableBlock
    ranking: str
    winner: str  # in the last edition of a campaign that has ended
    fixtures_heading: str
    public_fixtures: list[str]
    game_nights: list[str]
    kept: Kept  # for its map
    posts_heading: str = HEADING

    @property
    def dateline(self) -> str:
        return f"Round {self.round}{'' if self.over else ', so far'}"

    @property
    def headline(self) -> str:
        """An Assault is bigger news than any Escapade, and the war's end than either."""
        if self.winner:
            return f"The war is over: {self.winner}"
        if not self.reports:
            return "All quiet on every front" if self.over else "The armies are stirring"
        battle = min((battle for battle, _ in self.reports), key=lambda battle: battle.escapade)
        lead = (
            f"Victory for {battle.victor} at {battle.place}"
            if battle.victor
            else battle_verdict(battle).headline
        )
        others = len(self.reports) - 1
        return f"{lead}, and {counted(others, 'more battle')}" if others else lead

    @property
    def fixtures(self) -> list[str]:
        return self.public_fixtures + self.game_nights

    @property
    def no_results(self) -> str:
        return "No battle was fought in this round." if self.over else "No battle has been settled yet."

    def to_pass_on(self) -> Iterator[Block]:
        """The edition as blocks, for a forum or a chat.

        It leaves the site, so whoever asks, it names no photo that a GM has not approved. Nor has it any
        game night or announcement, which may say where and when children meet.
        """
        yield Heading(1, f"{self.campaign}: the gazette", self.dateline)
        yield Paragraph(self.headline, strong=True)
        yield Heading(2, "Results")
        for _, blocks in self.reports:
            yield from filter(_may_leave, blocks)
        if not self.reports:
            yield Paragraph(self.no_results)
        if posts := [each for each in self.posts if each[0].story.kind == StoryKind.POST]:
            yield Heading(2, self.posts_heading)
            yield from filter(_may_leave, panel_blocks(panel for post in posts for panel in post))
        yield Heading(2, "On the map")
        yield Bullets(self.changes) if self.changes else Paragraph("Nothing changed.")
        yield from (Heading(2, self.standings_heading, self.ranking), self.standings)
        if self.public_fixtures:
            yield from (Heading(2, self.fixtures_heading), Bullets(self.public_fixtures))


def _may_leave(block: Block) -> bool:
    return not isinstance(block, Picture) or bool(block.photo and block.photo.approved)


def latest_round(books: Books) -> int:
    """The last round with news: one that has only just begun has none."""
    campaign = books.campaign
    begun = campaign.phase == Phase.OFFENSIVE and not any(each.settled for each in this_round(books))
    return campaign.round - 1 if begun and campaign.round > campaign.first_round else campaign.round


def edition_of(books: Books, round: int) -> Edition:
    campaign = books.campaign
    if not (round and campaign.has_round(round)):
        raise Refusal("not-found", "A round has a gazette only once it has begun on this site.")
    earlier = campaign.round_before(round)
    kept = kept_figures(books, {0, earlier, round})
    ended, (_, ground_before) = campaign.phase == Phase.ENDED, kept.get(earlier, (None, None))
    if round == campaign.round:
        heading = "Final standings" if ended else "As things stand"
        factions, ground = faction_figures(books), battlefield_figures(books)
    elif round in kept:
        heading, (factions, ground) = "Standings", kept[round]
    else:
        raise Refusal("not-found", "No record of this round was kept.")
    current = fixtures.is_current(books, round)
    reports, posts = _news(books, round)
    return Edition(
        campaign=campaign.name,
        round=round,
        over=ended or round < campaign.round,
        reports=reports,
        posts=posts,
        changes=[] if ground_before is None else map_changes(books, ground_before, ground),
        standings_heading=heading,
        standings=standings_table(books, factions),
        ranking=explained(campaign, factions),
        winner=verdict(factions, campaign) if ended and round == campaign.round else "",
        fixtures_heading="Next fixtures" if current else "What came next",
        public_fixtures=list(fixtures.to_come(books)) if current else fixtures.what_followed(books, round),
        game_nights=list(fixtures.game_nights(books)) if current else [],
        kept=kept,
    )


def _news(books: Books, round: int) -> tuple[list[tuple[Battle, list[Block]]], list[list[Panel]]]:
    """A round's reports and posts. The next round's battles are read with its own, for the fixtures."""
    books.read_ahead(Battle, "round", [round, round + 1])
    books.read_ahead(Party, "round", [round, round + 1])
    fought = [battle for battle in books.find(Battle, round=round) if battle.settled]
    told = Story.objects.filter(battle__in=fought).values("pk").union(latest_posts(books, round).values("pk"))
    strips, posts = defaultdict[int, list[Panel]](list), []
    for panels in panels_of(books, told).values():
        if battle_id := panels[0].story.battle_id:
            strips[battle_id] += panels
        else:
            posts.append(panels)
    return [(each, battle_report(books, each, 3, strips[each.pk])) for each in fought], posts
