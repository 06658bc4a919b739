"""B3: who may read a Faction's orders."""

from dataclasses import dataclass
from typing import Any

from battles.hosting import gives_orders, is_host, plays
from battles.models import Battle, BattlePhase, Photo
from campaign.models.turns import Orders
from campaign.turns.forum import ForumBattle, as_read, forum_battle
from campaign.turns.marks import shapes
from factions.models import Faction
from ledger.books import Books


def may_read(forum: ForumBattle, orders: Orders) -> bool:
    books, battle = forum.books, forum.battle
    if books.caller.member is None or battle.void:
        return False
    was_played = orders.turn_id is not None and orders.series == battle.reopened_at
    if not orders.sealed or (was_played and battle.phase == BattlePhase.DONE):
        return True
    faction = books.get(Faction, orders.faction_id)
    if plays(books, faction) and not orders.predate_seat:
        return True
    if is_host(books, battle) and forum.reach_the_host(orders):
        return True
    # What a GM wrote for a Faction that has no player.
    is_author = books.caller.is_gm and orders.author_id == books.caller.member.user_id
    return is_author and gives_orders(books, forum.state, faction)


@dataclass(frozen=True)
class Seen:
    """Orders as the caller may see them. Pages and routes are given nothing else."""

    faction: Faction
    sealed: bool
    text: str | None = None  # None while they are sealed from the caller
    photo: Photo | None = None
    marks: Any = ()

    @property
    def shapes(self) -> list[dict[str, str]]:
        return shapes(self.marks)


def seen(forum: ForumBattle, orders: Orders) -> Seen:
    faction = forum.books.get(Faction, orders.faction_id)
    if not may_read(forum, orders):
        return Seen(faction, True)
    photo = orders.photo
    if photo is None or not (photo.approved or forum.books.caller.plays):
        return Seen(faction, orders.sealed, orders.text)
    return Seen(faction, orders.sealed, orders.text, photo, orders.marks)


def may_see_photo(books: Books, photo: Photo) -> bool:
    """Whether the caller may see a photo that came with sealed orders."""
    if not books.caller.plays or photo.battle_id is None:
        return False
    forum = forum_battle(books, books.get(Battle, photo.battle_id))
    holders = as_read(books, Orders.objects.filter(photo=photo))
    return forum is not None and any(may_read(forum, each) for each in holders)
