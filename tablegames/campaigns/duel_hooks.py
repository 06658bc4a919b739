"""What the battle pages know of duels: who plays, and the Life that both can see. Never a card."""

from typing import Any

from django.urls import reverse

from battles.models import Battle
from battles.resolvers import is_being_fought
from battles.selectors import mine_at_table
from battles.wiring import PagePart, Suggestion
from factions.seating import may_act_for
from ledger.books import Books
from playbook.cards.campaign import SIDES
from tablegames.campaigns.duel_terms import duel_result, has_two_leads, leads_of
from tablegames.duels.gateway import state_of
from tablegames.models import DuelPact

PANEL = "tablegames/campaigns/duel_panel.html"


def duel_panel(books: Books, battle: Battle, proposal: DuelPact | None) -> PagePart | None:
    """The battle page's panel for a duel. It makes no query."""
    fought = is_being_fought(battle)
    if proposal and proposal.duel:
        return PagePart(PANEL, standing(books, battle, proposal), under_way=fought)
    if not fought or not has_two_leads(books, battle):
        return None
    mine = {side for side in SIDES if may_act_for(books, battle.lead_of(side))}
    if proposal is None:
        return PagePart(PANEL) if mine else None
    leads = leads_of(books, battle)
    proposer, asked = (leads[side] for side in proposal.sides)
    answers = asked.side in mine and proposal.proposer_id != getattr(books.caller.user, "pk", None)
    # A GM is not asked on behalf of a Faction, which may have a player.
    urgent = answers and not (books.caller.is_gm and asked.faction)
    return PagePart(PANEL, {"proposer": proposer, "asked": asked, "leads": bool(mine), "answers": urgent})


def standing(books: Books, battle: Battle, proposal: DuelPact) -> dict[str, Any]:
    duel, leads, user = proposal.duel, leads_of(books, battle), getattr(books.caller.user, "pk", None)
    assert duel is not None
    players = duel.challenger_id, duel.challenged_id
    return {
        "duel": duel.pk,
        "turn": duel.turn,
        "lives": [
            (leads[side].name, max(player.life, 0), player.starting_life)
            for side, player in zip(proposal.sides, state_of(duel).players, strict=True)
        ],
        "winner": "" if duel.winner is None else leads[proposal.sides[duel.winner]].name,
        "plays": user in players,
        "my_move": duel.to_move is not None and players[duel.to_move] == user,
        "fought": is_being_fought(battle),
        "reports": bool(mine_at_table(books, battle)),
    }


def duel_suggestion(books: Books, battle: Battle, proposal: DuelPact | None) -> Suggestion | None:
    fields = duel_result(books, battle, proposal) if proposal else None
    address = reverse("battle-duel", args=[books.campaign.slug, battle.key])
    return Suggestion("the duel", address, fields) if fields else None
