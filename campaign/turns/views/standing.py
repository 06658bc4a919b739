"""How a forum battle stands, for its own page and for the head of the others. It takes no query."""

from typing import Any

from battles.hosting import Hosted, awaited_factions, gives_orders, hosted, is_host, is_umpire
from battles.models import Battle, BattlePhase
from battles.selectors import fighting
from battles.wiring import PagePart
from campaign.core.turn_tasks import due, is_late
from campaign.turns.forum import turn_title
from campaign.turns.hosting import may_be_hosted
from ledger.books import Books


def standing(books: Books, battle: Battle, state: Hosted) -> dict[str, Any]:
    playing = not books.campaign.archived
    mine = [party.faction for party in fighting(books, battle) if gives_orders(books, state, party.faction)]
    return {
        "state": state,
        "title": turn_title(books, battle, state.turn, state.owners),
        "awaited": awaited_factions(books, state),
        "due": due(books, state),
        "late": is_late(books, state),
        "mine": mine if playing and state.turn else [],
        "my_move": [each for each in mine if playing and each.key in state.awaited],
        "hosts": playing and is_host(books, battle),
        "umpires": playing and is_umpire(books, battle),
    }


def battle_panels(books: Books, battle: Battle) -> list[PagePart]:
    state = hosted(books, battle)
    may_name = books.caller.is_gm and not books.campaign.archived and may_be_hosted(books, battle)
    if state is None:
        return [PagePart("turns/parts/offer.html")] if may_name else []
    under_way = bool(state.turn or (state.host_id and battle.phase == BattlePhase.DEPLOYMENT))
    shown = standing(books, battle, state) | {
        "may_name": may_name,
        "unreported": may_be_hosted(books, battle),
    }
    return [PagePart("turns/parts/panel.html", shown, under_way)]
