"""Cards to cut out. A card has one size, so it shows the first few of anything, and counts the rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from factions import selectors as holdings
from factions.models import Battlefield, Faction, Unit
from ledger.books import Books
from ledger.history import standing
from ledger.mentions import SAGA
from ledger.models import Mention
from playbook.words import inches

MOST_KEPT = 5
MOST_DEEDS = 2


@dataclass(frozen=True)
class BattlefieldCard:
    place: Battlefield
    kept: list[tuple[str, str]]  # an icon's name, and the loot or prisoner
    more: int


@dataclass(frozen=True)
class HeroCard:
    hero: Unit
    battles: int
    deeds: list[str]


def battlefield_cards(books: Books, places: Sequence[Battlefield]) -> list[BattlefieldCard]:
    kept = defaultdict(list)
    for item in holdings.loot(books):
        kept[item.at_id].append(("loot", f"{inches(item.value)}: {item.name}"))
    for like in holdings.like_units(holdings.prisoners(books)):
        count = f"{like.count} \N{MULTIPLICATION SIGN} " if like.count > 1 else ""
        kept[like.first.held_at_id].append(("prisoner", f"{count}{like.first.name} of {like.first.faction}"))
    cards = []
    for place in places:
        room = 1 if place.facilities and place.notes else MOST_KEPT  # those two take up to ten lines
        cards.append(BattlefieldCard(place, kept[place.pk][:room], len(kept[place.pk][room:])))
    return cards


def hero_cards(books: Books, factions: Sequence[Faction]) -> list[HeroCard]:
    stands = standing(books.campaign)
    sagas: dict[str, list[str]] = defaultdict(list)
    told = Mention.objects.filter(campaign=books.campaign, kind="hero", figure=SAGA).order_by("revision")
    for key, revision, deeds in told.values_list("key", "revision", "after"):
        if stands(revision):
            sagas[key] += [deed["text"] for deed in deeds or []]
    heroes = [hero for hero in books.find(Unit, gone="", hero=True) if hero.faction in factions]
    return [
        HeroCard(hero, hero.hero_record["battles"], sagas[hero.key][-MOST_DEEDS:])
        for hero in sorted(heroes, key=lambda hero: hero.faction.position)
    ]
