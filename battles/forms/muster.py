"""A force as it is being picked: so many of each row of like units."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.http import QueryDict

from battles.forces import fighter, terms_for, why_unavailable
from battles.forms.casualties import whole
from battles.models import Battle, BattlePhase, Party
from factions.drawn_rows import DrawnRows, RowFields, army_rows
from factions.models import Faction, Unit
from factions.selectors import LikeUnits, like_units, living_units
from ledger.books import Books
from playbook.muster import Terms, check_force
from playbook.refusal import Refusal, invalid, objection
from playbook.table import Fighter

GARRISON, SENT = "garrison", "units"
MUSTER_ROWS = RowFields("rows", (GARRISON, SENT))


@dataclass
class Row:
    """Like units, and for each place either why they cannot go there or how many do."""

    like: LikeUnits
    barred: dict[str, Refusal]
    counts: dict[str, int] = field(default_factory=lambda: {GARRISON: 0, SENT: 0})

    def field_for(self, place: str) -> str:
        return f"{place}.{self.like.first.key}"

    def chosen(self, place: str) -> list[Unit]:
        start = self.counts[GARRISON] if place == SENT else 0
        return self.like.units[start : start + self.counts[place]]


class MusterForm:
    def __init__(self, books: Books, battle: Battle, party: Party) -> None:
        self.battle, self.party, self.terms = battle, party, terms_for(books, battle, party)
        self.defends = party.faction == battle.defender
        self.places: tuple[str, ...] = (GARRISON, SENT) if self.defends else (SENT,)
        if self.command == "counter-muster":  # D7: it gains neither a garrison nor a sent force
            held = {GARRISON if each.garrison else SENT for each in party.fighters}
            self.places = tuple(place for place in self.places if place in held)
        self.loot: list[str] = []
        self.rows = [
            Row(like, dict(_bars(books, battle, like.first, self.terms, self.places)))
            for like in like_units(_army(books, party.faction))
        ]

    @property
    def command(self) -> str:
        return "muster" if self.battle.phase == BattlePhase.MUSTER else "counter-muster"

    def units(self, place: str) -> list[Unit]:
        return [unit for row in self.rows for unit in row.chosen(place)]

    @property
    def force(self) -> list[Fighter]:
        return [
            fighter(unit, garrison=place == GARRISON) for place in self.places for unit in self.units(place)
        ]

    @property
    def fields(self) -> dict[str, object]:
        """The fields of its command."""
        keys = {place: [unit.key for unit in self.units(place)] for place in self.places}
        return {
            "battle": self.battle.key,
            "faction": self.party.faction.key,
            "loot_in_use": self.loot,
            **keys,
        }

    def as_mustered(self) -> None:
        placed = {each.key: GARRISON if each.garrison else SENT for each in self.party.fighters}
        for row in self.rows:
            for place in self.places:
                row.counts[place] = sum(placed.get(key) == place for key in row.like.keys)
        self.loot = list(self.battle.loot_in_use) if self.defends else []

    def drawn(self, typed: QueryDict) -> DrawnRows:
        return DrawnRows(MUSTER_ROWS, army_rows(row.like for row in self.rows), typed)

    def as_typed(self, drawn: DrawnRows) -> None:
        typed = drawn.posted
        self.loot = typed.getlist("loot_in_use")
        known = {row.field_for(place): (row, place) for row in self.rows for place in self.places}
        for name in typed:
            text = typed.getlist(name)[-1].strip()
            if not name.startswith((f"{GARRISON}.", f"{SENT}.")) or text in ("", "0"):
                continue
            if name not in known:
                raise invalid("Only the defending Faction has a garrison.", name, "M3")
            row, place = known[name]
            row.counts[place] = whole(text, name, row.like.first.name)
        for row in self.rows:
            if (picked := sum(row.counts.values())) > row.like.count:
                message = f"{row.like.first}: you picked {picked} in all, and the Army has {row.like.count}."
                raise Refusal("unit-unavailable", message, "M2")
        if drawn.lost:
            raise Refusal("stale", f"{drawn.why} Check your pick.")

    def all_that_fit(self) -> None:
        """Pick all who fit: the free garrison, then whoever may be sent, Heroes first, up to the cap."""
        room = self.terms.cap
        for row in self.rows:
            if place := next((place for place in self.places if place not in row.barred), None):
                value = row.like.first.current_value
                row.counts[place] = (
                    row.like.count if room is None else min(row.like.count, int(room // value))
                )
                room = None if room is None else room - row.counts[place] * value
        if self.defends and objection(check_force, self.force, self.terms):
            # Those who do not fit the garrison have no Hero to lead them (H2).
            for row in self.rows:
                row.counts[SENT] = 0

    def loot_value(self, usable: dict[str, tuple[str, Decimal]]) -> Decimal:
        return sum((value for key, (_, value) in usable.items() if key in self.loot), Decimal(0))


def _army(books: Books, faction: Faction) -> list[Unit]:
    return [unit for unit in living_units(books) if unit.faction_id == faction.pk]


def _bars(
    books: Books, battle: Battle, unit: Unit, terms: Terms, places: tuple[str, ...]
) -> Iterator[tuple[str, Refusal]]:
    """What keeps this unit from each place, whoever else comes."""
    why, alone = why_unavailable(books, battle, unit), replace(terms, escapade=False, cap=None)
    for place in places:
        if why:
            yield place, Refusal("unit-unavailable", why, "M2")
        elif refusal := objection(check_force, [fighter(unit, garrison=place == GARRISON)], alone):
            yield place, refusal
