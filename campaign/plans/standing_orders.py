"""Standing orders: what a closing muster does for a Faction that has not answered, before M8 does."""

from collections.abc import Mapping
from typing import Any

from battles.commands.base import in_battle, seat_at
from battles.commands.closing import garrison_for_the_absent
from battles.commands.sides import team_mate_opposed
from battles.forces import drop_illegal_forces, fighter, terms_for, why_unavailable
from battles.models import Battle, Party, Side
from battles.selectors import engagements, party_of
from campaign.models.plans import StandingOrders
from campaign.plans.authors import author_of, deciding, voices
from campaign.plans.forces import check_units, still_standing, unit_keys
from factions.commands.base import BattlefieldKey, FactionKey
from factions.models import Faction, Unit
from factions.selectors import present_factions
from ledger.books import Books
from ledger.fields import ByKey, Choice, Fields, Several
from playbook.muster import check_force
from playbook.refusal import invalid, objection
from playbook.table import Fighter
from playbook.words import tally

JOINED = {
    Side.ATTACKER: "joined the attackers",
    Side.DEFENDER: "joined the defenders",
    Side.MEDDLER: "meddled",
}


class StandingOrdersFields(Fields):
    garrisons = ByKey(child=unit_keys(), default=dict, help_text="Units' keys, by Battlefield.")
    side = Choice(Side.values, default=Side.OUT.value, help_text="In other Factions' battles.")
    units = unit_keys(default=list, help_text="What it sends there.")
    welcome = Several(child=FactionKey(), default=list, max_length=500, help_text="Allies that it accepts.")


def my_orders(books: Books, faction: Faction) -> StandingOrders:
    whose = {"author": author_of(books), "faction_id": faction.pk}
    return StandingOrders.objects.filter(**whose).first() or StandingOrders(**whose)


def give_orders(books: Books, faction: Faction, fields: Mapping[str, Any]) -> None:
    """Replace the orders that the fields name."""
    with deciding(books, faction) as (books, faction):
        orders = my_orders(books, faction)
        BattlefieldKey().rows(books, list(fields.get("garrisons", ())), "garrisons")
        for place, keys in fields.get("garrisons", {}).items():
            check_units(books, faction, keys, f"garrisons.{place}")
        check_units(books, faction, fields.get("units", ()), "units")
        FactionKey(also="retired").rows(books, fields.get("welcome", []), "welcome")
        for name, value in fields.items():
            setattr(orders, name, value)
        if orders.side != Side.OUT and not orders.units:
            raise invalid("To take a side, pick at least one unit to send.", "units", "M2")
        orders.save()


def post_garrison(books: Books, faction: Faction, place: str, keys: list[str] | None) -> None:
    """One Battlefield's garrison; `None` leaves it to M8."""
    with deciding(books, faction) as (books, faction):
        orders = my_orders(books, faction)
        orders.garrisons.pop(place, None)
        if keys is not None:
            check_units(books, faction, keys, "units")
            orders.garrisons[place] = keys
        orders.save()


def follow_standing_orders(books: Books, battle: Battle) -> list[str]:
    orders = _in_force(books)
    if not orders:
        return []
    # M6: the defender stands first, since its allies are measured against it.
    sentences = _garrison(books, battle, orders) + garrison_for_the_absent(books, battle)
    for faction in present_factions(books):
        # F2: the absent are out.
        if faction in orders and faction.waited_for and not battle.is_led_by(faction):
            sentences += _take_side(books, battle, faction, orders)
    return sentences


def _in_force(books: Books) -> dict[Faction, StandingOrders]:
    """For each Faction, the latest orders of those who still play it; failing that, a GM's."""
    given = list(StandingOrders.objects.filter(faction__campaign=books.campaign).order_by("-given_at"))
    found = {}
    for faction in present_factions(books):
        if own := [each for each in given if each.faction_id == faction.pk]:
            speaking = voices(faction)
            if heeded := [each for each in own if each.author_id in speaking]:
                found[faction] = min(heeded, key=lambda each: speaking[each.author_id][0])
    return found


def _available(books: Books, battle: Battle, faction: Faction, keys: list[str]) -> list[Unit]:
    return [unit for unit in still_standing(books, faction, keys) if not why_unavailable(books, battle, unit)]


def _garrison(books: Books, battle: Battle, orders: Mapping[Faction, StandingOrders]) -> list[str]:
    defender, place = battle.defender, battle.battlefield
    if defender is None or place is None or defender not in orders:
        return []
    party, keys = in_battle(books, battle, defender), orders[defender].garrisons.get(place.key)
    if party.mustered or keys is None:
        return []
    units = [unit for unit in _available(books, battle, defender, keys) if unit.size <= battle.fortification]
    if keys and not units:
        return []  # an order to defend must not leave the walls empty
    party.mustered = True
    party.set_fighters(fighter(unit, garrison=True) for unit in units)
    stood = tally(units) if units else "nobody"
    return [f"By standing orders, {defender} garrisoned {stood}.", *drop_illegal_forces(books, battle)]


def _take_side(
    books: Books, battle: Battle, faction: Faction, orders: Mapping[Faction, StandingOrders]
) -> list[str]:
    """Carry out one Faction's standing orders.

    A side that the player chose in this muster stands; the orders fill in the rest.
    """
    party = party_of(books, battle, faction)
    if (party and party.mustered) or engagements(books).get(faction, battle) != battle:
        return []
    chosen = party and (party.side or party.asked)
    side = chosen or orders[faction].side
    if side == Side.OUT or team_mate_opposed(battle, faction, side):
        return []
    settled = (party and party.side) or faction.is_team_mate(battle.lead_of(side))
    if side != Side.MEDDLER and not settled:  # M1: an ally needs its lead's approval
        lead, turned_down = battle.lead_of(side), party and not chosen
        if turned_down or lead is None or lead not in orders or faction.key not in orders[lead].welcome:
            return []
    party = seat_at(books, battle, faction)
    party.side, party.asked = side, ""
    force = _as_many_as_may_go(books, battle, party, orders[faction].units)
    if not force:
        return []  # M8 then puts it out
    party.mustered = True
    party.set_fighters(force)
    return [f"By standing orders, {faction} {JOINED[Side(side)]} with {tally(force)}."]


def _as_many_as_may_go(books: Books, battle: Battle, party: Party, keys: list[str]) -> list[Fighter]:
    """M4 to M6: as many of these units as may go. Heroes go first, since an Escapade needs one (H2)."""
    terms, force = terms_for(books, battle, party), list[Fighter]()
    for unit in sorted(_available(books, battle, party.faction, keys), key=lambda unit: not unit.hero):
        if not objection(check_force, [*force, fighter(unit)], terms):
            force.append(fighter(unit))
    return force
