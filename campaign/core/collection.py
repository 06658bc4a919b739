"""An Army as a collection of cards. Units that are on no stat card are shown on one of their figures."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass

from factions.commands.army import build
from factions.commands.stat_cards import FIGURES
from factions.models import Faction, StatCard, Unit
from factions.prices import quoted
from factions.selectors import LikeUnits, army
from factions.stat_cards import cards_of
from ledger.books import Books
from ledger.commands import COMMANDS
from playbook.refusal import Refusal

WHY_NOT = {
    "not-enough-budget": "Not enough Budget",
    "over-capacity": "No capacity left for it",
    "alert-too-low": "Needs a higher Alert",
}


@dataclass(frozen=True)
class Offer:
    """Recruiting one unit from a card."""

    quoted: str
    refusal: Refusal | None = None

    @property
    def why_not(self) -> str:
        return WHY_NOT.get(self.refusal.code, self.refusal.message) if self.refusal else ""


@dataclass(frozen=True)
class Tile:
    """One place in the collection: a Hero, a card with its units, or like units that have no card."""

    face: StatCard  # what is drawn, which need not be a stored card
    card: StatCard | None
    units: list[Unit]
    offer: Offer | None = None

    @property
    def unit(self) -> Unit | None:
        return self.units[0] if self.units else None

    @property
    def hero(self) -> Unit | None:
        return self.unit if self.unit and self.unit.hero else None

    @property
    def veterancy(self) -> str:
        return LikeUnits(self.units).veterancy if self.units else ""

    @property
    def damaged(self) -> int:
        return sum(bool(unit.damage) for unit in self.units)

    @property
    def captured(self) -> int:
        return sum(bool(unit.held_at_id) for unit in self.units)


def offer_of(books: Books, card: StatCard) -> Offer | None:
    """The offer to recruit from a card.

    None unless the caller may recruit for its Faction now. It is paid from a copy of the purse.
    """
    faction = card.faction
    if faction.retired or not COMMANDS["recruit"].is_open(books, faction=faction.key):
        return None
    try:
        build(books, copy(faction), card.value, card.value, f"Recruiting {card}")
    except Refusal as refusal:
        return Offer("", refusal)
    return Offer(quoted(books, {faction.key: {"budget": card.value}}))


def _figures(unit: Unit) -> tuple[object, ...]:
    return tuple(getattr(unit, name) for name in FIGURES)


def uncarded_like(books: Books, unit: Unit) -> list[Unit]:
    """The unit, and the others of its place in the collection."""
    if unit.hero or unit.stat_card_id:
        return [unit]
    others = (each for each in army(books, unit.faction) if not (each.hero or each.stat_card_id))
    return [each for each in others if _figures(each) == _figures(unit)]


def card_of_figures(unit: Unit) -> StatCard:
    """An unsaved stat card made from a unit's own figures."""
    return StatCard(faction=unit.faction, notes=unit.notes, **dict(zip(FIGURES, _figures(unit), strict=True)))


def hero_face(hero: Unit) -> StatCard:
    """The card to draw for a Hero: his card's stats, under his own name and figures."""
    if not hero.stat_card:
        return card_of_figures(hero)
    face = copy(hero.stat_card)
    for name in (*FIGURES, "faction_id"):
        setattr(face, name, getattr(hero, name))
    return face


def collection(books: Books, faction: Faction, units: list[Unit]) -> list[Tile]:
    """Heroes, then the cards in use, then the units that have none, then the cards that no unit is on."""
    heroes = [unit for unit in units if unit.hero]
    carded: dict[StatCard, list[Unit]] = defaultdict(list)
    plain: dict[tuple[object, ...], list[Unit]] = defaultdict(list)
    own = cards_of(books, faction)
    for unit in units:
        if not unit.hero:
            (carded[unit.stat_card] if unit.stat_card else plain[_figures(unit)]).append(unit)
    used = {*carded, *(hero.stat_card for hero in heroes)}

    def tile(card: StatCard) -> Tile:
        return Tile(
            card, card, carded.get(card, []), offer_of(books, card) if card.faction == faction else None
        )

    return [
        *(Tile(hero_face(hero), hero.stat_card, [hero]) for hero in heroes),
        *map(tile, sorted(carded, key=lambda card: card.pk)),
        *(Tile(card_of_figures(alike[0]), None, alike) for alike in plain.values()),
        *(tile(card) for card in own if card not in used),
    ]
