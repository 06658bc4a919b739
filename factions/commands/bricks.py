"""V3 to V5: what Glory and Sacrifice buy."""

from factions.commands.base import BattlefieldKey, FactionCommand, FactionFields, check_own
from factions.ground import new_battlefield
from factions.models import Battlefield, Faction
from factions.purse import pay_bricks
from factions.selectors import counted_ground
from ledger.books import Books
from ledger.fields import Name, Whole
from ledger.models import Phase
from playbook import development
from playbook.refusal import Refusal
from playbook.words import counted


class SpotlightFields(FactionFields):
    name = Name()


class BuildingFields(FactionFields):
    battlefield = BattlefieldKey()


@FactionCommand("spotlight-battlefield", SpotlightFields, [Phase.DEVELOPMENT], rule="V3", chronicled=True)
def spotlight_battlefield(books: Books, faction: Faction, name: str) -> str:
    """V3: buy a new Battlefield with Glory."""
    price = development.spotlight_price(len(counted_ground(books, faction)), books.settings)
    pay_bricks(faction, "glory", price, "A new Battlefield", "V3")
    new_battlefield(books, name, faction, production=0, fortification=1)
    return f"{faction} spotlighted a new Battlefield, {name}, for {price} Glory."


@FactionCommand("add-production", BuildingFields, [Phase.DEVELOPMENT], rule="V3", chronicled=True)
def add_production(books: Books, faction: Faction, battlefield: Battlefield) -> str:
    """V3: buy a Facility with Glory."""
    check_own(faction, battlefield, battlefield.owner, "V3")
    price = development.facility_price(battlefield.production, books.settings)
    pay_bricks(faction, "glory", price, f"A new Facility at {battlefield}", "V3")
    battlefield.production += 1
    return f"{faction} raised the Production of {battlefield} to {battlefield.production}, for {price} Glory."


@FactionCommand("remobilize", BuildingFields, [Phase.DEVELOPMENT], rule="V3")
def remobilize(books: Books, faction: Faction, battlefield: Battlefield) -> str:
    """V3: put one disrupted Facility back to work."""
    check_own(faction, battlefield, battlefield.owner, "V3")
    if not battlefield.disrupted:
        raise Refusal("nothing-to-do", f"No Facility at {battlefield} is disrupted.", "V3", "battlefield")
    price = books.settings.remobilize_cost
    pay_bricks(faction, "glory", price, "Remobilizing a Facility", "V3")
    battlefield.disrupted -= 1
    return f"{faction} remobilized a Facility at {battlefield}, for {price} Glory."


@FactionCommand("fortify", BuildingFields, [Phase.DEVELOPMENT], rule="V4", chronicled=True)
def fortify(books: Books, faction: Faction, battlefield: Battlefield) -> str:
    """V4: buy a level of Fortification with Sacrifice."""
    check_own(faction, battlefield, battlefield.owner, "V4")
    price = development.fortification_price(battlefield.fortification, books.settings)
    pay_bricks(faction, "sacrifice", price, f"Fortification {battlefield.fortification + 1}", "V4")
    battlefield.fortification += 1
    return f"{faction} fortified {battlefield} to level {battlefield.fortification}, for {price} Sacrifice."


class RaiseAlertFields(FactionFields):
    glory = Whole(default=0)
    sacrifice = Whole(default=0)


@FactionCommand("raise-alert", RaiseAlertFields, [Phase.DEVELOPMENT], rule="V5", chronicled=True)
def raise_alert(books: Books, faction: Faction, glory: int, sacrifice: int) -> str:
    """V5: buy a level of Alert with any mix of bricks."""
    price, level = development.alert_price(faction.alert, books.settings), faction.alert + 1
    paid = f"{glory} Glory and {sacrifice} Sacrifice"
    if glory + sacrifice != price:
        message = (
            f"Alert {level} costs exactly {counted(price, 'brick')}, and {paid} make {glory + sacrifice}."
        )
        raise Refusal("bad-payment", message, "V5")
    pay_bricks(faction, "glory", glory, "This payment", "V5")
    pay_bricks(faction, "sacrifice", sacrifice, "This payment", "V5")
    faction.alert = level
    return f"{faction} rose to Alert {level}, for {paid}."
