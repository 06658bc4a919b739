"""The sheet that lies beside the table: the briefing, and all that the result form will ask."""

from typing import Any

from battles import selectors
from battles.display.briefing import briefing
from battles.display.lineup import lineup, stakes
from battles.display.ranks import ranks
from battles.models import Battle, BattlePhase, Party, Side
from battles.stories.photo_editing import album
from campaign.printing.boxes import boxes, unit_boxes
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
    return {
        "battle": battle,
        "lineup": lineup(books, battle),
        "stakes": stakes(books, battle),
        "briefing": briefing(books, battle, Attempt(), layout),
        "forces": [_force(books, battle, party) for party in parties],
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


def _bennies(battle: Battle, key: str) -> dict[str, Any]:
    given = battle.bennies_given.get(key, 0)
    return {"given": given, "boxes": boxes(given, given - battle.bennies.get(key, 0))}
