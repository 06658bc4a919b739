"""The latest photo or headline."""

from dataclasses import dataclass

from django.db.models import QuerySet

from battles.models import Battle, BattlePhase, Photo
from battles.stories.photos import newest_photo
from battles.verdict import verdict
from ledger.books import Books
from ledger.queries import built_once


@dataclass(frozen=True)
class News:
    battle: Battle
    photo: Photo | None

    @property
    def headline(self) -> str:
        return verdict(self.battle).headline if self.battle.settled else self.battle.title


@built_once
def _fought_in(campaign_id: int, *rounds: int) -> QuerySet[Battle]:
    # The headline of a rescue names the prisoner.
    return Battle.objects.filter(campaign_id=campaign_id, round__in=rounds).select_related("prisoner")


def recent_battles(books: Books) -> list[Battle]:
    """This round's battles and the last one's, in one query that also answers for this round's."""
    campaign = books.campaign
    found = list(_fought_in(campaign.pk, campaign.round_before(campaign.round), campaign.round))
    books.adopt([each.prisoner for each in found if each.prisoner])
    present = [each for each in found if each.round == campaign.round]
    books.adopt_all(Battle, present, round=campaign.round)
    return [*books.link(each for each in found if each.round != campaign.round), *books.adopt(present)]


def latest_news(books: Books, fought: list[Battle]) -> News | None:
    """Of the battle that was settled last and those on the table, the newest photo; or else that result."""
    last = max(
        (each for each in fought if each.settled), key=lambda each: (each.moved_at, each.number), default=None
    )
    shown = {each.pk: each for each in fought if each is last or _is_on_the_table(each)}
    photo = newest_photo(books, shown) if shown else None
    if photo and photo.battle_id:
        return News(shown[photo.battle_id], photo)
    return News(last, None) if last else None


def _is_on_the_table(battle: Battle) -> bool:
    return battle.is_open and battle.phase != BattlePhase.MUSTER
