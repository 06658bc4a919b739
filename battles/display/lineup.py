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

_LIKENESS = attrgetter(*(field.name for field in fields(Fighter) if field.name != "key"))


@dataclass(frozen=True)
class LineupRow:
    """Like units that stood in the same place and met the same fate."""

    unit: Fighter
    count: int
    by: str


@dataclass(frozen=True)
class Host:
    """One Faction's force."""

    party: Party
    role: str
    value: Decimal
    brick: str
    bennies: int
    defeated: bool
    squads: list[LineupRow]


def lineup(books: Books, battle: Battle) -> dict[str, Any]:
    table, called = selectors.table_of(books, battle), selectors.names(books, battle)
    beaten = [] if battle.phase == BattlePhase.MUSTER else defeated(table)
    hosts: dict[str, list[Host]] = {Side.ATTACKER: [], Side.DEFENDER: [], Side.MEDDLER: []}
    for party in sorted(
        selectors.fighting(books, battle), key=lambda each: not battle.is_led_by(each.faction)
    ):
        force, key = party.fighters, party.faction.key
        alike: dict[object, list[Fighter]] = defaultdict(list)
        for each in sorted(force, key=_place_in_list):
            alike[each.key if each.hero else _LIKENESS(each)].append(each)
        hosts[party.side].append(
            Host(
                party,
                _role(battle, party),
                starting_value(force),
                brick_of(party.mustered_side),
                battle.bennies_given.get(key, 0),
                key in beaten,
                [
                    LineupRow(units[0], len(units), called.get(units[0].by or "", ""))
                    for units in alike.values()
                ],
            )
        )
    return {
        "attackers": hosts[Side.ATTACKER],
        "defenders": hosts[Side.DEFENDER],
        "meddlers": hosts[Side.MEDDLER],
        "attack": side_total(table, Side.ATTACKER),
        "defence": side_total(table, Side.DEFENDER),
        "locals_bennies": battle.bennies_given.get(LOCALS, 0),
        "out": [party.faction for party in selectors.parties(books, battle) if party.side == Side.OUT],
    }


def _place_in_list(fighter: Fighter) -> tuple[bool, bool]:
    return not fighter.garrison, not fighter.hero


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
