"""The goods that income, victories, grants and deals move: checking them, moving them, and saying them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from factions.commands.base import check_at_home, check_jailer, check_own
from factions.counters import counter_keyed, counters
from factions.ground import change_hands, free_prisoners, imprison, move_in, put_down_loot, take_home
from factions.models import Battlefield, Faction, Loot, Unit
from ledger.books import Books
from playbook.refusal import Refusal
from playbook.words import counted, inches, tally

MOST_NAMED = 6  # kinds of thing in a sentence


@dataclass(frozen=True)
class Goods:
    """Figures, which may be negative, and things."""

    budget: Decimal = Decimal(0)
    glory: int = 0
    sacrifice: int = 0
    alert: int = 0
    counters: Mapping[str, int] = field(default_factory=dict)
    units: Sequence[Unit] = ()
    loot: Sequence[Loot] = ()
    prisoners: Sequence[Unit] = ()
    battlefields: Sequence[Battlefield] = ()

    def __neg__(self) -> "Goods":
        """Its figures alone, the other way round."""
        counts = {key: -count for key, count in self.counters.items()}
        return Goods(-self.budget, -self.glory, -self.sacrifice, -self.alert, counts)


def add(faction: Faction, goods: Goods) -> None:
    """Add the figures. If any may be negative, `check_held` their opposites first."""
    faction.budget += goods.budget
    faction.glory += goods.glory
    faction.sacrifice += goods.sacrifice
    faction.alert += goods.alert
    if any(goods.counters.values()):
        keys = sorted({*faction.counters, *goods.counters})
        totals = {key: faction.counters.get(key, 0) + goods.counters.get(key, 0) for key in keys}
        faction.counters = {key: count for key, count in totals.items() if count}


def check_held(
    books: Books, faction: Faction, goods: Goods, rule: str, within: str = "", at_stake: Decimal = Decimal(0)
) -> None:
    """Refuse goods that the Faction cannot part with. `within` begins the name of the field at fault."""
    try:
        _check_figures(books, faction, goods, rule, at_stake)
        _check_things(faction, goods, rule)
    except Refusal as refusal:
        refusal.field = f"{within}{refusal.field}"
        raise


def _check_figures(books: Books, faction: Faction, goods: Goods, rule: str, at_stake: Decimal) -> None:
    if goods.budget > max(faction.budget - at_stake, Decimal(0)):
        message = (
            f"That takes {inches(goods.budget)}, but the Budget of {faction} is only {inches(faction.budget)}"
        )
        if goods.budget <= faction.budget:
            message, rule = f"{message}, of which {inches(at_stake)} is at stake in a battle", "P7"
        raise Refusal("not-enough-budget", f"{message}.", rule, "budget")
    wants = [
        ("not-enough-glory", "glory", "Glory", goods.glory, faction.glory),
        ("not-enough-sacrifice", "sacrifice", "Sacrifice", goods.sacrifice, faction.sacrifice),
        ("not-enough", "alert", "Alert", goods.alert, faction.alert),
    ]
    for key, count in goods.counters.items():
        name = counter_keyed(books.campaign, key, f"counters.{key}").name
        wants.append(("not-enough", f"counters.{key}", name, count, faction.counters.get(key, 0)))
    for code, at_fault, name, wanted, held in wants:
        if wanted > held:
            raise Refusal(
                code, f"That takes {wanted} {name}, but {faction} can only spare {held}.", rule, at_fault
            )


def _check_things(faction: Faction, goods: Goods, rule: str) -> None:
    for unit in goods.units:
        check_at_home(faction, unit, rule, "units")
    for item in goods.loot:
        check_own(faction, item, item.owner, rule, "loot")
    for unit in goods.prisoners:
        check_jailer(faction, unit, rule, "prisoners")
    for place in goods.battlefields:
        check_own(faction, place, place.owner, rule, "battlefields")
        if place.is_headquarters:
            message = f"{place} is the HQ of {faction}, and an HQ cannot be given away."
            raise Refusal("bad-target", message, rule, "battlefields")


def exchange(books: Books, one: Faction, other: Faction, give: Goods, get: Goods) -> list[str]:
    """X1: pass checked goods each way at once, and say what followed from that."""
    ways = [(one, other, give), (other, one, get)]
    # Ground goes first, since it may give an exile the HQ to which the rest is taken.
    for giver, taker, goods in ways:
        for place in goods.battlefields:
            first = place.first_owner or giver
            change_hands(books, place, taker)
            place.first_owner = None if first == taker else first
            move_in(place)
    for giver, taker, goods in ways:
        add(giver, -goods)
        add(taker, goods)
        for unit in goods.units:
            unit.faction = taker
        for item in goods.loot:
            take_home(item, taker)
        for unit in goods.prisoners:
            imprison(unit, taker)
    freed = [unit for unit in (*give.prisoners, *get.prisoners) if not unit.held_at_id]
    return [*put_down_loot([*give.units, *get.units]), *free_prisoners(books, freed)]


def worded(books: Books, goods: Goods) -> list[str]:
    """A phrase for each figure above zero and each kind of thing; none if there is nothing."""
    counts = [("Glory", goods.glory), ("Sacrifice", goods.sacrifice), ("Alert", goods.alert)]
    counts += [(each.name, goods.counters.get(each.key, 0)) for each in counters(books.campaign)]
    phrases = [inches(goods.budget)] if goods.budget > 0 else []
    phrases += [f"{count} {name}" for name, count in counts if count > 0]
    phrases += _things(sorted(goods.units, key=lambda unit: not unit.hero), "unit")
    phrases += _things([f"{item} ({inches(item.value)})" for item in goods.loot], "loot item")
    phrases += _things([f"captive {unit}" for unit in goods.prisoners], "prisoner")
    return phrases + _things([place.name for place in goods.battlefields], "Battlefield")


def _things(things: Sequence[Unit | str], word: str) -> list[str]:
    kinds: dict[tuple[str, bool], list[Unit | str]] = {}
    for each in things:
        kinds.setdefault((str(each), getattr(each, "hero", False)), []).append(each)
    return [counted(len(things), word)] if len(kinds) > MOST_NAMED else list(map(tally, kinds.values()))
