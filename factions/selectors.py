"""What the Factions hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from operator import attrgetter
from typing import Any

from django.db.models import BigIntegerField, Case, Count, Min, Q, QuerySet, When

from factions.models import Battlefield, Faction, Loot, StatCard, Unit
from ledger.books import Books
from ledger.models import Phase
from ledger.queries import built_once, rows_where
from playbook import development
from playbook.names import by_name
from playbook.words import counted

# The columns that like units have in common.
LIKENESS = (
    *("faction_id", "name", "size", "value", "damage", "held_at_id", "gone"),
    *("command_die", "scout", "notes", "stat_card_id"),
)
_likeness = attrgetter(*LIKENESS)


def factions(books: Books) -> list[Faction]:
    """The Factions in order, retired ones too."""
    return sorted(books.find(Faction), key=lambda faction: faction.position)


def unretired_factions(books: Books) -> list[Faction]:
    return [faction for faction in factions(books) if not faction.retired]


def present_factions(books: Books) -> list[Faction]:
    return [faction for faction in factions(books) if faction.present]


def player_factions(books: Books) -> list[Faction]:
    """F3: the present Factions that are not the GM's. They are dealt Offensives, and draw income."""
    return [faction for faction in present_factions(books) if not faction.npc]


def size_limit(books: Books, faction: Faction) -> int | None:
    """M5, F3: the largest Size that Alert lets it send; None if Alert sets no limit."""
    return faction.alert if books.settings.alert_limits_size and not faction.npc else None


def too_big_to_send(books: Books, faction: Faction, size: int) -> bool:
    return (limit := size_limit(books, faction)) is not None and size > limit


def battlefields_of(books: Books, faction: Faction) -> list[Battlefield]:
    return books.find(Battlefield, owner_id=faction.pk)


def listed_ground(books: Books, faction: Faction) -> list[Battlefield]:
    """Its Battlefields as a page lists them: the HQ, then by name."""
    return sorted(by_name(battlefields_of(books, faction)), key=lambda place: not place.is_headquarters)


def place_options(places: Iterable[Battlefield]) -> list[tuple[str, str]]:
    """Keys and labels for a picker, by name."""
    return [(place.key, place.label) for place in by_name(places)]


def working_facilities(books: Books, faction: Faction) -> int:
    return sum(battlefield.working for battlefield in battlefields_of(books, faction))


def counted_ground(books: Books, faction: Faction) -> list[Battlefield]:
    """X1: for capacity and spotlighting, a Battlefield that was dealt in this round is still its first owner's."""
    kept = [place for place in battlefields_of(books, faction) if not place.first_owner_id]
    return kept + books.find(Battlefield, first_owner_id=faction.pk)


def capacity_of(books: Books, faction: Faction) -> Decimal:
    """V2: all that it may build in this round."""
    return development.capacity(sum(each.working for each in counted_ground(books, faction)), books.settings)


def living_units(books: Books) -> list[Unit]:
    return books.find(Unit, gone="")


def army(books: Books, faction: Faction) -> list[Unit]:
    """A Faction's living units. One query for each Faction; to show them all, start from `living_units`."""
    return books.find(Unit, gone="", faction_id=faction.pk)


def prisoners(books: Books) -> list[Unit]:
    return books.find(Unit, gone="", held_at_id__isnull=False)


def army_and_prisoners(books: Books, faction: Faction) -> tuple[list[Unit], list[Unit]]:
    """A Faction's units, and those held on its ground. One query, for a page that has none to spare."""
    ground = [place.pk for place in battlefields_of(books, faction)]
    found = _own_or_held(books.campaign.pk, faction.pk, *ground)
    books.adopt_all(Unit, found, gone="", faction_id=faction.pk)
    held = books.adopt(unit for unit in found if unit.held_at_id in ground)
    return army(books, faction), sorted(held, key=lambda unit: unit.pk)


@built_once
def _own_or_held(campaign_id: int, faction_id: int, *ground: int) -> QuerySet[Unit]:
    living = Unit.objects.filter(campaign=campaign_id, gone="")
    return living.filter(Q(faction=faction_id) | Q(held_at__in=ground))


def holdings_shown(books: Books, faction: Faction) -> tuple[list[Unit], list[Unit]]:
    """As `army_and_prisoners`, to count and show only: of troops that look alike, the first stands for each."""
    ground = (place.pk for place in battlefields_of(books, faction))
    counts = dict(_counts_by_first(books.campaign.pk, faction.pk, *ground))
    firsts = sorted(books.adopt(rows_where(Unit, {"id__in": list(counts)})), key=lambda unit: unit.pk)
    own = [each for unit in firsts if unit.faction_id == faction.pk for each in [unit] * counts[unit.pk]]
    return own, [unit for unit in firsts if unit.faction_id != faction.pk]


@built_once
def _counts_by_first(campaign_id: int, faction_id: int, *ground: int) -> QuerySet[Unit, tuple[int, int]]:
    alone = Case(When(hero=False, held_at=None, then=0), default="pk", output_field=BigIntegerField())
    alike = _own_or_held(campaign_id, faction_id, *ground).values(*LIKENESS, "survived", alone=alone)
    counts: QuerySet[Any, Any] = alike.annotate(first=Min("pk"), count=Count("pk"))
    return counts.values_list("first", "count")


def prisoners_at(books: Books, battlefield: Battlefield) -> list[Unit]:
    return [unit for unit in prisoners(books) if unit.held_at_id == battlefield.pk]


def loot(books: Books) -> list[Loot]:
    return books.find(Loot, gone="")


def loot_at(books: Books, battlefield: Battlefield) -> list[Loot]:
    return [item for item in loot(books) if item.at_id == battlefield.pk]


def loot_at_risk(books: Books, battlefield: Battlefield) -> list[Loot]:
    """What is kept there; and at an HQ, what its owner's Heroes bear, unless they are mustered (A3)."""
    owner_id = battlefield.owner_id if battlefield.is_headquarters else None
    return [
        item
        for item in loot(books)
        if item.at_id == battlefield.pk or (item.bearer_id and item.carrier_id == owner_id)
    ]


def is_founding(books: Books, faction: Faction) -> bool:
    """S2, S3: whether the Faction was founded in this round."""
    return faction.founded_in == books.campaign.round and books.campaign.phase != Phase.ENDED


def settled_factions(books: Books) -> list[Faction]:
    """S2, X1: those that may give, be given and deal, since they are neither founding nor retired."""
    return [faction for faction in unretired_factions(books) if not is_founding(books, faction)]


def capacity_left(books: Books, faction: Faction) -> Decimal:
    """V2: what a Faction may still build. Facilities gained in this phase count at once."""
    if books.campaign.phase != Phase.DEVELOPMENT or faction.retired:
        return Decimal(0)
    return max(capacity_of(books, faction) - faction.capacity_used, Decimal(0))


def worth(units: Iterable[Unit]) -> Decimal:
    return sum((unit.current_value for unit in units), Decimal(0))


@dataclass(frozen=True)
class LikeUnits:
    """Units that nobody could tell apart on the table. Pages show them as one row with a count."""

    units: list[Unit]

    @property
    def first(self) -> Unit:
        return self.units[0]

    @property
    def count(self) -> int:
        return len(self.units)

    @property
    def keys(self) -> list[str]:
        return [unit.key for unit in self.units]

    @property
    def cards(self) -> list[StatCard]:
        """The one that they are all on, if any."""
        return [self.first.stat_card] if self.first.stat_card else []

    @property
    def veterancy(self) -> str:
        """A5: the battles that they have survived; blank if none has. It does not part like units."""
        counts = sorted(unit.survived for unit in self.units if unit.survived)
        if not counts:
            return ""
        who = "Survived" if len(counts) == self.count else f"{len(counts)} survived"
        span = "" if counts[0] == counts[-1] else f"{counts[0]} to "
        return f"{who} {span}{counted(counts[-1], 'battle')}"


def likeness(unit: Unit) -> object:
    """What like units have in common."""
    return unit.pk if unit.hero else _likeness(unit)


def like_units(units: Iterable[Unit]) -> list[LikeUnits]:
    """Units as rows of like ones: Heroes first, each by itself; then the rest in order of recruitment."""
    rows: dict[object, LikeUnits] = {}
    for unit in sorted(units, key=lambda unit: not unit.hero):
        rows.setdefault(likeness(unit), LikeUnits([])).units.append(unit)
    return list(rows.values())
