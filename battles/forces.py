"""Which units a Faction may muster, and on what terms."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from battles.models import Battle, Party, Side, Waiver
from battles.selectors import borne_loot, fighting, loot_at_stake, party_of, prisoners_at_stake
from factions.commands.base import LootKey
from factions.models import Faction, Unit
from factions.purse import pay_bricks
from factions.selectors import army, loot_at_risk, size_limit
from ledger.books import Books
from playbook.muster import Terms, check_force, rushes, sending_cost
from playbook.refusal import Refusal
from playbook.table import PRIZE, Fighter, starting_value


def fighter(unit: Unit, *, garrison: bool = False) -> Fighter:
    return Fighter(
        key=unit.key,
        name=unit.name,
        size=unit.size,
        value=unit.value,
        brought=unit.damage,
        hero=unit.hero,
        prisoner=unit.held_at_id is not None,
        command_die=unit.command_die,
        scout=unit.scout,
        garrison=garrison,
        damage=unit.damage,
        bears=tuple(item.key for item in unit.bears),
        borne=unit.borne,
    )


def why_unavailable(books: Books, battle: Battle, unit: Unit) -> str | None:
    """M2: why a unit cannot be mustered, or None.

    H3: a revived Hero may fight for his freedom in an Escapade in which he is at stake.
    """
    if unit.defeated:
        return f"{unit} is defeated, and must be revived first."
    if unit.held_at and not (unit.hero and battle.escapade and unit in prisoners_at_stake(books, battle)):
        return f"{unit} is a prisoner at {unit.held_at}."
    return None


def available_units(books: Books, battle: Battle, faction: Faction) -> list[Unit]:
    return [unit for unit in army(books, faction) if why_unavailable(books, battle, unit) is None]


def all_who_fit(books: Books, battle: Battle) -> list[Unit]:
    """M3: the largest garrison that the defending Faction could have. S7: if Size is waived, all fit."""
    units = available_units(books, battle, battle.defender) if battle.defender else []
    return [unit for unit in units if unit.size <= battle.fortification or Waiver.SIZE in battle.waived]


def standing_garrison(books: Books, battle: Battle) -> list[Fighter]:
    """M8: who stands if the defending Faction gives no orders."""
    return [fighter(unit, garrison=True) for unit in all_who_fit(books, battle)]


def brick_of(side: str) -> str:
    """M4: defenders pay Sacrifice, everyone else Glory."""
    return "sacrifice" if side == Side.DEFENDER else "glory"


def terms_for(books: Books, battle: Battle, party: Party) -> Terms:
    faction, brick, any_size = party.faction, brick_of(party.side), Waiver.SIZE in battle.waived
    return Terms(
        name=faction.name,
        brick=brick,
        bricks=getattr(faction, brick) + party.paid,  # D7: what it has paid would be refunded
        alert=None if any_size else size_limit(books, faction),
        escapade=battle.escapade and Waiver.HERO not in battle.waived,
        fortification=battle.fortification if faction == battle.defender else None,
        quest_level=battle.level if faction == battle.offensive and not faction.npc else None,
        free=faction.npc,
        any_size=any_size,
        cap=None if battle.is_led_by(faction) or Waiver.CAP in battle.waived else _cap(books, battle, party),
    )


def _cap(books: Books, battle: Battle, party: Party) -> Decimal:
    """M6: the most that the party's force may be worth. A meddler is measured against the Offensive."""
    lead = battle.lead_of(party.side) or battle.offensive
    measure = party_of(books, battle, lead)
    if measure is None or not measure.mustered:
        raise Refusal(
            "lead-first", f"{lead} must muster first: that force sets the cap for {party.faction}.", "M6"
        )
    return starting_value(measure.fighters)


def send_force(books: Books, battle: Battle, party: Party) -> list[str]:
    """M4, D1: pay for a force that has not been paid for, and see whether it rushes."""
    force, terms = party.fighters, terms_for(books, battle, party)
    check_force(force, terms)
    party.paid, party.mustered_side = sending_cost(force, terms), party.side
    party.rushes = rushes(force, party.faction.alert)
    pay_bricks(party.faction, terms.brick, party.paid, "Sending this force", "M4")
    return [f"{party.faction} paid {party.paid} {terms.brick.title()}."] if party.paid else []


def refund(party: Party) -> None:
    brick = brick_of(party.mustered_side)
    setattr(party.faction, brick, getattr(party.faction, brick) + party.paid)
    party.paid = 0


def drop_force(battle: Battle, party: Party) -> None:
    party.mustered, party.units = False, []
    if party.faction == battle.defender:
        battle.loot_in_use, battle.loot_value = [], Decimal(0)


def drop_illegal_forces(books: Books, battle: Battle) -> list[str]:
    """M6, S7: drop the forces that are no longer legal.

    The leads go first, since the others are measured against them.
    """
    sentences = []
    for party in sorted(fighting(books, battle), key=lambda party: not battle.is_led_by(party.faction)):
        try:
            if party.mustered:
                check_force(party.fighters, terms_for(books, battle, party))
        except Refusal as refusal:
            drop_force(battle, party)
            sentences.append(f"The force of {party.faction} was dropped. {refusal.message}")
    return sentences


def usable_loot(books: Books, battle: Battle) -> dict[str, tuple[str, Decimal]]:
    """M7: the name and value of all that the defence might use, by key. A3: a bearer must then stay home."""
    items = loot_at_risk(books, battle.battlefield) if battle.battlefield else []
    return _prize(battle) | {item.key: (item.name, item.value) for item in items}


def _prize(battle: Battle) -> dict[str, tuple[str, Decimal]]:
    return {PRIZE: (battle.prize, Decimal(battle.fortification))} if battle.prize else {}


class Claimable(NamedTuple):
    name: str
    value: Decimal
    bearer: Fighter | None = None  # A3: it can be claimed only if this Hero falls


def claimable_loot(books: Books, battle: Battle) -> dict[str, Claimable]:
    """P9, A3: all the loot that a report might claim, by key."""
    return {
        **{key: Claimable(*prize) for key, prize in _prize(battle).items()},
        **{item.key: Claimable(item.name, item.value) for item in loot_at_stake(books, battle)},
        **{item.key: Claimable(item.name, item.value, hero) for item, hero in borne_loot(books, battle)},
    }


def check_at_stake(
    books: Books, at_stake: Collection[str], keys: Iterable[str], rule: str, field: str
) -> None:
    for key in keys:
        if key not in at_stake:
            name = "a prize" if key == PRIZE else LootKey().rows(books, [key], field)[0].name
            raise Refusal("bad-loot", f"This battle does not have {name} at stake.", rule, field)


def put_loot_to_use(
    books: Books, battle: Battle, keys: Sequence[str], *, has_units: bool, force: Sequence[Fighter] = ()
) -> None:
    at_stake = usable_loot(books, battle)
    check_at_stake(books, at_stake, keys, "M7", "loot_in_use")
    for hero in force:
        if key := next((key for key in hero.bears if key in keys), None):
            message = f"{hero.name} bears {at_stake[key][0]}, so it counts already. Leave it out of the loot to use."
            raise Refusal("bad-loot", message, "A3", "loot_in_use")
    if len(set(keys)) < len(keys):
        raise Refusal("bad-loot", "Each loot item can be put to use only once.", "M7", "loot_in_use")
    if keys and not has_units:
        raise Refusal("bad-loot", "With no units, nobody can put loot to use.", "M7", "loot_in_use")
    battle.loot_in_use, battle.loot_value = list(keys), sum((at_stake[key][1] for key in keys), Decimal(0))
