"""Reading a round's battles with whether each has stories, layout photos or games, so that a page need not ask."""

from django.db.models import Exists, OuterRef, QuerySet

from battles.models import Battle, Photo, Story
from battles.wiring import battle_wiring
from ledger.books import Books
from ledger.models import Phase
from ledger.queries import built_once


@built_once
def _marked(campaign_id: int, round: int) -> QuerySet[Battle]:
    return Battle.objects.filter(campaign_id=campaign_id, round=round).annotate(
        has_stories=Exists(Story.objects.filter(battle=OuterRef("pk"))),
        has_layout=Exists(Photo.objects.filter(battlefield=OuterRef("battlefield"))),
        **battle_wiring.marks,
    )


def read_open_round(books: Books) -> None:
    """The one query of `selectors.open_battles`. Call it before anything else reads a battle."""
    campaign = books.campaign
    if campaign.phase == Phase.OFFENSIVE:
        books.adopt_all(Battle, _marked(campaign.pk, campaign.round), round=campaign.round)


def may_have(battle: Battle, what: str) -> bool:
    """False only if the battle was read here, and has no "stories", no "layout" or no "games"."""
    return bool(getattr(battle, f"has_{what}", True))
