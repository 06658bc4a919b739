"""E2 and E3 for a battle as it stands: how its duel would start, and the result that it suggests."""

from dataclasses import dataclass, replace
from typing import Any

from battles.models import Battle
from battles.selectors import fighting, table_of
from factions.models import Faction
from ledger.books import Books
from playbook.cards.campaign import SIDES, extra_life, share_lost, toll, underdog
from playbook.cards.play import LIFE
from playbook.table import DESTROYED, LOCALS
from tablegames.duels.gateway import state_of
from tablegames.models import DuelPact
from tablegames.skirmishes.current import muster_mark


@dataclass(frozen=True)
class Lead:
    side: str
    faction: Faction | None  # none for the locals
    name: str
    extra_life: int
    first: bool

    @property
    def life(self) -> int:
        return LIFE + self.extra_life


def leads_of(books: Books, battle: Battle) -> dict[str, Lead]:
    """Each side's lead in a duel. C4: a betrayal does not change who the underdog is."""
    table = table_of(books, battle)
    mustered = {party.faction.key: party.mustered_side for party in fighting(books, battle)}
    forces = (replace(each, side=mustered.get(each.key) or each.side) for each in table.contingents)
    first, leads = underdog(replace(table, contingents=tuple(forces))), {}
    for side in SIDES:
        faction = battle.lead_of(side)
        key, name = (faction.key, faction.name) if faction else (LOCALS, battle.locals_name)
        leads[side] = Lead(side, faction, name, extra_life(battle.bennies.get(key, 0)), side == first)
    return leads


def has_two_leads(books: Books, battle: Battle) -> bool:
    """Whether both leads have units standing.

    C2: a lead with nothing standing is defeated already, whatever a duel might say.
    """
    table = table_of(books, battle)
    return all((lead := table.lead(side)) and lead.active_value for side in SIDES)


def proposal_of(books: Books, battle: Battle) -> DuelPact | None:
    found = DuelPact.objects.filter(battle_id=battle.pk, muster=muster_mark(books, battle))
    return found.select_related("proposer", "duel__challenged").first()


def duel_result(books: Books, battle: Battle, proposal: DuelPact) -> dict[str, Any] | None:
    """The fields of `report-result`, once the duel is over."""
    if proposal.duel is None or proposal.duel.winner is None:
        return None
    table = table_of(books, battle)
    players = zip(proposal.sides, state_of(proposal.duel).players, strict=True)
    shares = {side: share_lost(player.starting_life, player.life) for side, player in players}
    cost = toll(table, shares, proposal.sides[1 - proposal.duel.winner], battle.locals_size)
    casualties = []
    for key, units in cost.destroyed.items():
        # C1: the other lead is named only where there is a choice of enemies.
        rival = battle.lead_of(proposal.sides[table[key].side == proposal.side])
        by = rival.key if rival and len(table.enemy_factions(key)) > 1 else None
        casualties += [{"unit": unit, "fate": DESTROYED, "by": by} for unit in units]
    told: dict[str, Any] = {"casualties": casualties, "conceded": cost.conceded}
    return told | ({} if cost.locals_lost is None else {"locals_lost": cost.locals_lost})
