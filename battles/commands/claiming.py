"""P11: the fate of a Battlefield that was won."""

from decimal import Decimal

from battles.commands.base import CONFIRMED, BattleCommand, PartyFields
from battles.models import Battle, BattlePhase, Claim
from factions.ground import free_prisoners, move_in, take_home
from factions.models import Battlefield, Faction, Loot
from factions.selectors import loot_at, prisoners_at
from ledger.books import Books
from ledger.fields import Choice
from ledger.snapshots import plain
from playbook.refusal import Refusal
from playbook.spoils import resources_worth
from playbook.words import inches, listed, tally


class ClaimFields(PartyFields):
    choice = Choice(Claim.values)


@BattleCommand("claim-battlefield", ClaimFields, [CONFIRMED], rule="P11")
def claim_battlefield(books: Books, battle: Battle, faction: Faction, choice: str) -> str:
    """P11: the victor keeps, pillages, abandons or burns the Battlefield that it gained."""
    battlefield = battle.battlefield
    if faction != battle.victor or battlefield is None:
        message = f"The fate of {battle.place} is for the victor, {battle.victor}, to choose."
        raise Refusal("not-your-turn", message, "P11", "faction")
    battle.phase, battle.claim = BattlePhase.DONE, choice
    budget = faction.budget
    summary = _seal(books, faction, battlefield, choice)
    assert battle.outcome is not None
    battle.outcome["events"].append({"rule": "P11", "text": summary})
    for payout in battle.outcome["payouts"]:
        if payout["key"] == faction.key:
            payout["budget"] = plain(Decimal(str(payout["budget"])) + faction.budget - budget)
    return summary


def _seal(books: Books, faction: Faction, battlefield: Battlefield, choice: str) -> str:
    if choice == Claim.KEEP:
        move_in(battlefield)
        return f"{faction} kept {battlefield}{', as a new HQ' if battlefield.is_headquarters else ''}."
    if choice == Claim.PILLAGE:
        summary = _pillage(books, faction, battlefield)
    elif choice == Claim.BURN:
        summary = _burn(books, faction, battlefield)
    else:
        summary = f"{faction} abandoned {battlefield}."
    battlefield.owner = None
    return " ".join([summary, *free_prisoners(books)])


def _pillage(books: Books, faction: Faction, battlefield: Battlefield) -> str:
    plunder = resources_worth(battlefield.working, books.settings)
    faction.budget += plunder
    battlefield.disrupted = battlefield.production
    items = loot_at(books, battlefield)
    captives = prisoners_at(books, battlefield) if faction.headquarters else []
    for item in items:
        take_home(item, faction)
    for unit in captives:
        unit.held_at = faction.headquarters
    taken = [inches(plunder), *map(str, items), *([tally(captives)] if captives else [])]
    return f"{faction} pillaged {battlefield}, took {listed(taken)}, and left it unclaimed."


def _burn(books: Books, faction: Faction, battlefield: Battlefield) -> str:
    battlefield.set_production(0)
    battlefield.fortification = 0
    items = loot_at(books, battlefield)
    for item in items:
        item.gone = Loot.Gone.LOST
    return (
        f"{faction} burned {battlefield} to the ground{f', with {listed(map(str, items))}' if items else ''}."
    )
