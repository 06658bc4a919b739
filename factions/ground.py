"""What follows when Battlefields, loot and prisoners change hands."""

from collections.abc import Iterable

from factions.models import Battlefield, Faction, Loot, Unit
from factions.selectors import battlefields_of, prisoners
from ledger.books import Books
from ledger.keys import new_key
from playbook.refusal import invalid
from playbook.words import listed, tally

MOST_BATTLEFIELDS = 500


def new_battlefield(
    books: Books, name: str, owner: Faction | None, production: int, fortification: int
) -> Battlefield:
    if len(books.find(Battlefield)) >= MOST_BATTLEFIELDS:
        raise invalid(f"A campaign has room for {MOST_BATTLEFIELDS} Battlefields, and this one is full.")
    key = new_key(books, Battlefield, name)
    battlefield = books.add(
        Battlefield(
            key=key,
            name=name,
            owner=owner,
            production=production,
            fortification=fortification,
        )
    )
    move_in(battlefield)
    return battlefield


def move_in(battlefield: Battlefield) -> None:
    """S4, P10: a Faction with no HQ makes its next Battlefield its HQ."""
    if battlefield.owner and battlefield.owner.headquarters_id is None:
        battlefield.owner.headquarters = battlefield


def change_hands(books: Books, battlefield: Battlefield, owner: Faction | None) -> list[str]:
    """P10: a Faction that loses its HQ moves it to its strongest Battlefield, or goes into exile."""
    loser = battlefield.owner
    battlefield.owner = owner
    if loser != owner:
        battlefield.first_owner = None  # X1: a deal sets it again
    if loser is None or loser == owner or loser.headquarters_id != battlefield.pk:
        return []
    left = battlefields_of(books, loser)
    loser.headquarters = max(left, key=lambda each: (each.fortification, each.production), default=None)
    return [f"{loser} moved HQ to {loser.headquarters}." if left else f"{loser} went into exile."]


def move_loot(item: Loot, at: Battlefield | None, owner: Faction | None = None) -> None:
    """Move loot to a Battlefield, or with none into its owner's hands. A3: any move ends the bearing."""
    item.at, item.carrier, item.bearer = at, None if at else owner, None


def take_home(item: Loot, faction: Faction) -> None:
    """P9: give loot to a Faction, to keep at its HQ, or to carry if it has none."""
    move_loot(item, faction.headquarters, faction)


def use_up(item: Loot, how: str) -> None:
    item.gone, item.bearer = how, None


def put_down_loot(units: Iterable[Unit]) -> list[str]:
    """A3: a Hero who is defeated, captured, given or gone leaves what he bore with its Faction."""
    sentences = []
    for hero in units:
        if (items := hero.bears) and (owner := items[0].carrier):
            if hero.faction == owner and not (hero.defeated or hero.held_at_id or hero.gone):
                continue
            for item in items:
                take_home(item, owner)
            where = f"at {owner.headquarters}" if owner.headquarters else f"with {owner}"
            sentences.append(f"{hero} left {listed(map(str, items))} {where}.")
    return sentences


def is_prison_for(battlefield: Battlefield, unit: Unit) -> bool:
    return battlefield.owner_id not in (None, unit.faction_id)


def imprison(unit: Unit, faction: Faction) -> None:
    """P6: take a prisoner to a Faction's HQ. It goes free if there is none, or it is that Faction's own."""
    prison = faction.headquarters
    unit.held_at = prison if prison and is_prison_for(prison, unit) else None


def free_prisoners(books: Books, also: Iterable[Unit] = ()) -> list[str]:
    """P6: a prisoner goes free whose prison is unclaimed, or is its own Faction's; and so do `also`."""
    held = [unit for unit in prisoners(books) if unit.held_at and not is_prison_for(unit.held_at, unit)]
    freed = [*also, *held]
    for unit in freed:
        unit.held_at = None
    return [f"{tally(freed)} went free."] if freed else []
