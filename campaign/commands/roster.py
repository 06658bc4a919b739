"""S4, S5: who and what is in the campaign."""

from campaign.commands.base import BETWEEN, UNDER_WAY, BetweenCommand, RoundCommand
from campaign.commands.rounds import check_enough_factions
from campaign.models import Profile
from factions.commands.base import FactionFields, FactionKey
from factions.ground import free_prisoners, new_battlefield
from factions.models import Faction, Loot, StatCard, Status, Unit
from factions.selectors import battlefields_of, factions
from ledger.books import Books
from ledger.commands import Command, CommandFields, Inputs
from ledger.fields import Flag, Level, Name, Several
from ledger.models import Phase
from playbook.refusal import invalid
from playbook.words import listed


class AddBattlefieldFields(CommandFields):
    name = Name()
    owner = FactionKey(required=False)
    production = Level(default=0)
    fortification = Level(default=0)


@BetweenCommand("add-battlefield", AddBattlefieldFields, BETWEEN, gm=True, chronicled=True)
def add_battlefield(
    books: Books, name: str, production: int, fortification: int, owner: Faction | None = None
) -> str:
    """S4: add a Battlefield, owned or unclaimed."""
    new_battlefield(books, name, owner, production, fortification)
    held = f"held by {owner}" if owner else "unclaimed"
    built = f"Production {production} and Fortification {fortification}"
    return f"A new Battlefield appeared: {name}, {held}, with {built}."


class SetAwayFields(FactionFields):
    away = Flag(default=True)
    at_once = Flag(required=False, help_text="To come back though a battle is open.")


class AwayCommand(BetweenCommand):
    def check_moment(self, books: Books, inputs: Inputs) -> None:
        if inputs.get("at_once") and inputs.get("away") is False:
            RoundCommand.check_moment(self, books, inputs)
        else:
            super().check_moment(books, inputs)


@AwayCommand("set-away", SetAwayFields, UNDER_WAY, gm=True, chronicled=True, notifies=True)
def set_away(books: Books, faction: Faction, away: bool, at_once: bool = False) -> str:
    """S5: mark a Faction away, or back."""
    if not away:
        faction.status = Status.PRESENT
        return f"{faction} came back."
    _leave(books, faction, Status.AWAY)
    return f"{faction} went away."


@BetweenCommand(
    "retire-faction", FactionFields, UNDER_WAY, gm=True, rule="S5", chronicled=True, notifies=True
)
def retire_faction(books: Books, faction: Faction) -> str:
    """S5: retire a Faction for good."""
    _leave(books, faction, Status.RETIRED)
    faction.headquarters, faction.absent = None, False
    left = battlefields_of(books, faction)
    for battlefield in left:
        battlefield.owner = battlefield.first_owner = None
    unclaimed = f", leaving {listed(map(str, left))} unclaimed" if left else ""
    return " ".join([f"{faction} retired{unclaimed}.", *free_prisoners(books)])


class RemoveFactionFields(CommandFields):
    faction = FactionKey(also=Status.RETIRED)


@Command("remove-faction", RemoveFactionFields, [Phase.SETUP], gm=True, rule="S1", chronicled=True)
def remove_faction(books: Books, faction: Faction) -> str:
    """S1: remove a Faction that was founded by mistake, with its HQ, its Army, its stat cards and its loot."""
    home = faction.headquarters
    left = [each for each in battlefields_of(books, faction) if each != home]
    units = books.find(Unit, faction_id=faction.pk)
    unit_ids = {unit.pk for unit in units}
    profiles = [each for each in books.find(Profile) if each.unit_id in unit_ids]
    items = [item for item in books.find(Loot) if item.carrier == faction or (home and item.at == home)]
    cards = books.find(StatCard, faction_id=faction.pk)
    for unit in books.find(Unit, stat_card_id__in=[card.pk for card in cards]):
        unit.stat_card = None
    for row in filter(None, (faction, home, *units, *profiles, *items, *cards)):
        row.void = True
    for battlefield in filter(None, (home, *left)):
        battlefield.owner = None
    for position, other in enumerate(factions(books)):
        other.position = position
    gone = f"{faction} was removed from the set-up, with its Army{f' and {home}' if home else ''}."
    unclaimed = [f"That left {listed(map(str, left))} unclaimed."] if left else []
    return " ".join([gone, *unclaimed, *free_prisoners(books)])


def _leave(books: Books, faction: Faction, status: str) -> None:
    faction.status, faction.holds_offensive = status, False
    check_enough_factions(books)


class SetOrderFields(CommandFields):
    factions = Several(child=FactionKey(also=Status.RETIRED), max_length=100, help_text="Retired ones too.")


@BetweenCommand("set-order", SetOrderFields, BETWEEN, gm=True)
def set_order(books: Books, factions: list[Faction]) -> str:
    """Put the Factions in a new order."""
    for faction in books.find(Faction):
        if (times := factions.count(faction)) != 1:
            raise invalid(f"Name every Faction once; {faction} is named {times} times.", "factions")
    for position, faction in enumerate(factions):
        faction.position = position
    return f"The Factions' order is now {listed(map(str, factions))}."
