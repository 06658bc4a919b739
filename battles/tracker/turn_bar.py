"""Whose turn the tracker says it is."""

from dataclasses import dataclass, field

from battles.hosting import hosted
from battles.models import Battle
from battles.permissions import open_for
from battles.selectors import fighting, turn_order_of
from factions.models import Faction
from ledger.books import Books

FORESEEN = 40  # turns that a phone with no connection can pass, and still name


@dataclass
class TurnBar:
    number: int
    owners: list[str]  # keys
    rush: bool
    order: list[tuple[str, Faction | None]]  # the locals have no Faction
    may_pass: bool = False
    ahead: list[str] = field(default_factory=list)  # whose the next places are; a rush ends in "!"


def turn_bar(books: Books, battle: Battle) -> TurnBar:
    factions = {party.faction.key: party.faction for party in fighting(books, battle)}
    shown = [(key, factions.get(key)) for key in battle.turn_order]
    if state := hosted(books, battle):  # B2: its turns are the host's
        return TurnBar(state.turn or 1, list(state.owners), state.rush, shown)
    if not shown:
        return TurnBar(battle.turn_number, [], False, [])
    order, place = turn_order_of(books, battle), battle.turn_place
    ahead = [order.owner(each) + "!" * order.is_rush(each) for each in range(place + 1, place + 1 + FORESEEN)]
    may_pass = any(open_for(books, battle, "pass-turn"))
    return TurnBar(battle.turn_number, [order.owner(place)], order.is_rush(place), shown, may_pass, ahead)
