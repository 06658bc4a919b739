"""A battle's state, as the API returns it."""

from typing import Any

from battles.models import Battle, BattlePhase
from battles.second_muster import may_muster_again
from battles.selectors import parties, table_of, turn_order_of
from factions.state import key_of
from ledger.books import Books
from playbook.combat import defeated


def battle_state(books: Books, battle: Battle) -> dict[str, Any]:
    everyone = parties(books, battle)
    table = None if battle.phase == BattlePhase.MUSTER else table_of(books, battle)
    rushing = {party.faction.key for party in everyone if party.rushes}
    locals_ = {"name": battle.locals_name, "value": battle.locals_value, "size": battle.locals_size}
    return {
        "key": battle.key,
        "round": battle.round,
        "phase": battle.phase,
        "kind": battle.kind,
        "offensive": battle.offensive.key,
        "battlefield": key_of(battle.battlefield),
        "place": battle.place,
        "prize": battle.prize or None,
        "shipment": battle.shipment,
        "waived": battle.waived,
        "defender": key_of(battle.defender),
        "locals": locals_ if battle.locals_value else None,
        "fortification": battle.fortification,
        "treasure": battle.treasure,
        "sides": {party.faction.key: party.side for party in everyone if party.side},
        "starting_values": {each.key: each.starting_value for each in table.contingents} if table else {},
        "bennies": {} if battle.settled else battle.bennies,
        "turn_order": battle.turn_order,
        "rush": [key for key in battle.turn_order if key in rushing],
        "turn": _turn(books, battle),
        "tactics": battle.tactics,
        "may_muster_again": [faction.key for faction in may_muster_again(books, battle)],
        "mustered_again": [party.faction.key for party in everyone if party.first_muster],
        "defeated": defeated(table) if table else [],
        "settled": battle.settled,
        "victor": key_of(battle.victor),
        "played_on": battle.played_on,
    }


def _turn(books: Books, battle: Battle) -> dict[str, Any] | None:
    if battle.phase != BattlePhase.COMBAT or not battle.turn_order:
        return None
    return {"number": battle.turn_number, "faction": turn_order_of(books, battle).owner(battle.turn_place)}
