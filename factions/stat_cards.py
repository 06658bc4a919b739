"""A1: finding a campaign's stat cards, and saying one in words."""

from collections.abc import Iterable, Mapping

from factions.models import Faction, StatCard, Unit
from ledger.books import Books

# A1: what a card says in its players' own words.
OWN_WORDS = ("action", "move", "armor", "power", "weapons", "equipment", "specialties", "notes")


def stat_cards(books: Books) -> list[StatCard]:
    """The campaign's stat cards.

    Oldest first. One query reads them all, and `unit.stat_card` then costs none.
    """
    return books.find(StatCard, gone="")


def cards_of(books: Books, faction: Faction) -> list[StatCard]:
    return books.find(StatCard, gone="", faction_id=faction.pk)


def cards_by_unit(books: Books, keys: Iterable[str]) -> dict[str, StatCard]:
    """In one query, the stored card of each of these units that has one. Fighters have their units' keys."""
    units = Unit.objects.filter(campaign=books.campaign.pk, key__in=list(keys), stat_card__isnull=False)
    found = {unit.key: unit.stat_card for unit in units.select_related("stat_card") if unit.stat_card}
    return dict(zip(found, books.adopt(found.values()), strict=True))


def weapon_line(weapon: Mapping[str, str]) -> str:
    """“Pike: Use 4, Range CC, Damage 2d6 (needs both hands)”."""
    figures = ", ".join(
        f"{part.capitalize()} {weapon[part]}" for part in ("use", "range", "damage") if weapon[part]
    )
    line = f"{weapon['name']}: {figures}" if figures else weapon["name"]
    return f"{line} ({weapon['notes']})" if weapon["notes"] else line


def text_lines(card: StatCard) -> list[str]:
    """All that a card says besides its Size, value and four stats, for a table's cell."""
    lists = {"Equipment": card.equipment, "Specialties": card.specialties}
    return [
        *map(weapon_line, card.weapons),
        *card.marks,
        *(f"{label}: {', '.join(items)}" for label, items in lists.items() if items),
        *filter(None, card.notes.splitlines()),
    ]
