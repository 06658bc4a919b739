"""H1: introducing and reviving Heroes."""

from typing import Any

from battles.commands.base import BattleCommand, PartyFields
from battles.models import Battle, BattlePhase
from battles.selectors import locked_budget
from factions.commands.army import add_units
from factions.commands.base import FactionCommand, UnitKey, check_own, faction_keyed
from factions.models import Faction, Unit
from factions.purse import pay
from factions.selectors import is_founding
from ledger.books import Books
from ledger.commands import Inputs
from ledger.fields import Name
from ledger.models import Phase
from playbook.refusal import Refusal
from playbook.units import HERO_SIZE, HERO_VALUE
from playbook.words import inches


class IntroduceHeroFields(PartyFields):
    name = Name()


class HeroCommand(BattleCommand):
    """A command about a Hero, given in a muster, or with no battle by a founding Faction (S2)."""

    def _founding(self, books: Books, inputs: Inputs) -> bool:
        if books.campaign.phase not in (Phase.SETUP, Phase.DEVELOPMENT) or inputs.get("battle"):
            return False
        return is_founding(books, faction_keyed(books, inputs["faction"], "faction"))

    def check_moment(self, books: Books, inputs: Inputs) -> None:
        if not self._founding(books, inputs):
            super().check_moment(books, inputs)

    def arguments(self, books: Books, inputs: Inputs) -> dict[str, Any]:
        if self._founding(books, inputs):
            return FactionCommand.arguments(self, books, inputs)
        return super().arguments(books, inputs)


def _check_escapade(battle: Battle | None) -> None:
    if battle and not battle.escapade:
        message = (
            "Heroes are introduced and revived during the muster of a raid or a quest, not of an Assault."
        )
        raise Refusal("not-an-escapade", message, "H1")


@HeroCommand("introduce-hero", IntroduceHeroFields, [BattlePhase.MUSTER], rule="H1", chronicled=True)
def introduce_hero(books: Books, faction: Faction, name: str, battle: Battle | None = None) -> str:
    """H1: a new Hero, during an Escapade's muster or while founding."""
    _check_escapade(battle)
    cost = books.settings.hero_cost
    pay(faction, cost, "A new Hero", "H1", locked_budget(books, faction))
    add_units(books, faction, name, 1, size=HERO_SIZE, value=HERO_VALUE, hero=True)
    return f"{faction} introduced a Hero, {name}, for {inches(cost)}."


class ReviveHeroFields(PartyFields):
    unit = UnitKey()


@BattleCommand("revive-hero", ReviveHeroFields, [BattlePhase.MUSTER], rule="H1", chronicled=True)
def revive_hero(books: Books, battle: Battle, faction: Faction, unit: Unit) -> str:
    """H1, H3: bring a defeated Hero back, during an Escapade's muster. A prisoner stays one."""
    _check_escapade(battle)
    check_own(faction, unit, unit.faction, "H1")
    if not unit.defeated:
        raise Refusal("not-defeated", f"{unit} is not a defeated Hero.", "H1", "unit")
    cost = books.settings.revive_cost
    pay(faction, cost, f"Reviving {unit}", "H1", locked_budget(books, faction))
    unit.defeated = False
    where = f", a prisoner at {unit.held_at}," if unit.held_at else ""
    return f"{faction} revived {unit}{where} for {inches(cost)}."
