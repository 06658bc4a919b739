"""The sheet that lies beside the table: the briefing, and all that the result form will ask."""

from collections import defaultdict
from typing import Any

from battles import selectors
from battles.display.briefing import briefing
from battles.display.lineup import lineup, stakes
from battles.display.ranks import ranks
from battles.models import Battle, BattlePhase, Party, Side
from battles.stories.photo_editing import album
from campaign.printing.boxes import boxes, unit_boxes
from factions.models import StatCard
from factions.stat_cards import cards_by_unit, text_lines
from ledger.books import Books
from ledger.views.submitting import Attempt
from playbook.table import LOCALS, starting_value


def battle_sheet(books: Books, battle: Battle) -> dict[str, Any]:
    parties = sorted(
        selectors.fighting(books, battle),
        key=lambda party: (Side.values.index(party.side), not battle.is_led_by(party.faction)),
    )
    mustering = battle.phase == BattlePhase.MUSTER
    layout = album(books, battle.battlefield) if battle.battlefield else ()
    keys = [fighter.key for party in parties for fighter in party.fighters]
    cards = cards_by_unit(books, keys)
    return {
        "has_stats": bool(cards),
        "battle": battle,
        "lineup": lineup(books, battle),
        "stakes": stakes(books, battle),
        "briefing": briefing(books, battle, Attempt(), layout),
        "forces": [_force(books, battle, party) | {"cards": _cards(party, cards)} for party in parties],
        "undecided": [
            faction
            for faction in (selectors.muster_debts(books, battle) if mustering else ())
            if all(party.faction != faction for party in parties)
        ],
        "locals_bennies": _bennies(battle, LOCALS),
        "may_change_hands": not battle.escapade or (battle.battlefield and not battle.battlefield.owner),
    }


def _force(books: Books, battle: Battle, party: Party) -> dict[str, Any]:
    called = selectors.names(books, battle)
    return {
        "party": party,
        "lead": battle.is_led_by(party.faction),
        "worth": starting_value(party.fighters),
        "bennies": _bennies(battle, party.faction.key),
        "rows": [
            {
                "rank": rank,
                "boxes": unit_boxes(rank),
                "by": sorted({called.get(each.by, each.by) for each in rank.fighters if each.by}),
            }
            for rank in ranks(party.fighters)
        ],
    }


def _cards(party: Party, cards: dict[str, StatCard]) -> list[tuple[StatCard, list[str], list[str]]]:
    """Each card of a force, those of its units that go by another name, and what it says."""
    names: dict[StatCard, set[str]] = defaultdict(set)
    for fighter in party.fighters:
        if card := cards.get(fighter.key):
            names[card].add(fighter.name)
    return [(card, sorted(called - {card.name}), text_lines(card)) for card, called in names.items()]


def _bennies(battle: Battle, key: str) -> dict[str, Any]:
    given = battle.bennies_given.get(key, 0)
    return {"given": given, "boxes": boxes(given, given - battle.bennies.get(key, 0))}
