"""The sides of a battle and what they fight over, as its page shows them."""

from collections import defaultdict
from dataclasses import dataclass, fields
from decimal import Decimal
from operator import attrgetter
from typing import Any

from battles import selectors
from battles.forces import brick_of, claimable_loot
from battles.models import Battle, BattlePhase, Party, Side
from factions.selectors import like_units
from ledger.books import Books
from playbook.combat import defeated
from playbook.table import LOCALS, Fighter, starting_value
from playbook.underdogs import side_total
from playbook.words import inches

TITLES = {Side.ATTACKER: "Attack", Side.DEFENDER: "Defence", Side.MEDDLER: "Meddling"}
_LIKENESS = attrgetter(*(field.name for field in fields(Fighter) if field.name != "key"))


@dataclass(frozen=True)
class LineupRow:
    """Like units that stood in the same place and met the same fate."""

    unit: Fighter
    count: int
    by: str

    @property
    def label(self) -> str:
        return self.unit.name if self.count == 1 else f"{self.count} × {self.unit.name}"

    @property
    def detail(self) -> str:
        unit = self.unit
        marks = {
            "Hero": unit.hero,
            f"Size {unit.size}": True,
            inches(unit.current_value): True,
            f"{unit.damage}″ damage": unit.damage,
            f"Command d{unit.command_die}": unit.command_die,
            "Scout": unit.scout,
            f"bears {inches(unit.borne)} of loot": unit.borne,
            "starts as a prisoner": unit.prisoner,
        }
        return " · ".join(mark for mark, applies in marks.items() if applies)


@dataclass(frozen=True)
class Force:
    """What one Faction brought."""

    party: Party
    role: str
    value: Decimal
    brick: str
    bennies: int
    defeated: bool
    rows: list[LineupRow]


def lineup(books: Books, battle: Battle) -> dict[str, Any]:
    table, called = selectors.table_of(books, battle), selectors.names(books, battle)
    beaten = [] if battle.phase == BattlePhase.MUSTER else defeated(table)
    forces: dict[str, list[Force]] = {side: [] for side in TITLES}
    parties = selectors.fighting(books, battle)
    for party in sorted(parties, key=lambda each: not battle.is_led_by(each.faction)):
        force = Force(
            party,
            _role(battle, party),
            starting_value(party.fighters),
            brick_of(party.mustered_side),
            battle.bennies_given.get(party.faction.key, 0),
            party.faction.key in beaten,
            _rows(party, called),
        )
        forces[party.side].append(force)
    totals = {side: inches(side_total(table, side)) for side in (Side.ATTACKER, Side.DEFENDER)}
    return {
        "totals": totals,
        "sides": [
            (side.value, title, totals.get(side, ""), forces[side])
            for side, title in TITLES.items()
            if forces[side] or side != Side.MEDDLER
        ],
        "meddlers": forces[Side.MEDDLER],
        "locals_bennies": battle.bennies_given.get(LOCALS, 0),
        "out": [party.faction for party in selectors.parties(books, battle) if party.side == Side.OUT],
    }


def _rows(party: Party, called: dict[str, str]) -> list[LineupRow]:
    """The garrison, then those who were sent. Heroes come first in each."""
    alike: dict[object, list[Fighter]] = defaultdict(list)
    for each in party.fighters:
        alike[each.key if each.hero else _LIKENESS(each)].append(each)
    rows = (LineupRow(units[0], len(units), called.get(units[0].by or "", "")) for units in alike.values())
    return sorted(rows, key=lambda row: (not row.unit.garrison, not row.unit.hero))


def _role(battle: Battle, party: Party) -> str:
    if battle.is_led_by(party.faction):
        return "Lead"
    return "" if party.side == Side.MEDDLER else "Ally"


def stakes(books: Books, battle: Battle) -> dict[str, Any]:
    """What the battle is fought over.

    Read from the campaign as it stands, so true only until the battle is settled.
    """
    ground, treasure = battle.battlefield, selectors.treasure_at_stake(battle)
    loot = claimable_loot(books, battle)
    prisoners = like_units(selectors.prisoners_at_stake(books, battle))
    cited = {
        "P4" if battle.escapade else "P3": True,
        "P8": ground and ground.working,
        "P7": treasure,
        "P9": loot,
        "A3": any(item.bearer for item in loot.values()),
        "O8": battle.shipment,
        "P6": prisoners,
    }
    return {
        "rules": [number for number, applies in cited.items() if applies],
        "treasure": treasure,
        "loot": [
            {"key": key, **item._asdict(), "in_use": key in battle.loot_in_use} for key, item in loot.items()
        ],
        "prisoners": prisoners,
        "resource_value": books.settings.resource_value,
    }
