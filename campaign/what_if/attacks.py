"""An attack, played through on a sketch of the campaign."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from battles.commands.base import in_battle
from battles.commands.closing import garrison_for_the_absent
from battles.commands.muster import muster
from battles.forces import claimable_loot
from battles.models import Battle, Side
from battles.selectors import fighting, muster_debts, names, prisoners_at_stake
from battles.settlement import settle
from battles.underdogs import find_underdogs
from factions.models import Battlefield, Faction, Unit
from ledger.books import Books
from ledger.models import Phase
from ledger.sketch import Sketch
from playbook.refusal import Refusal
from playbook.table import DESTROYED


@dataclass(frozen=True)
class Attack:
    """What an attack would cost and win, if the defender garrisons all who fit and nobody else joins in."""

    cost: int
    rushes: bool
    bennies: dict[str, int]  # by name
    first: str  # who moves first
    # The most that could be won: the garrison is wiped out at no loss, and all the loot is claimed.
    budget: Decimal
    glory: int
    ground: bool
    events: list[dict[str, str]]


def attack(
    books: Books, faction: Faction, kind: str, place: Battlefield, force: Sequence[Unit]
) -> Attack | Refusal:
    sketch = Sketch(books)
    faction = sketch.get(Faction, faction.pk)
    # Anybody may look ahead to a turn of their own.
    sketch.campaign.phase, faction.holds_offensive = Phase.OFFENSIVE, True
    try:
        sketch.do("declare-offensive", faction=faction.key, kind=kind, battlefield=place.key)
        battle = sketch.keyed(Battle, sketch.created)[sketch.created[0]]
        muster(sketch, battle, faction, [sketch.get(Unit, unit.pk) for unit in force], [], [])
        _close(sketch, battle)
        budget, glory = faction.budget, faction.glory
        _win(sketch, battle)
    except Refusal as refusal:
        return refusal
    party, called = in_battle(sketch, battle, faction), names(sketch, battle)
    return Attack(
        cost=party.paid,
        rushes=party.rushes,
        bennies={called[key]: count for key, count in battle.bennies_given.items()},
        first=called[battle.turn_order[0]],
        budget=faction.budget - budget,
        glory=faction.glory - glory,
        ground=battle.victor == faction,
        events=(battle.outcome or {})["events"],
    )


def _close(sketch: Sketch, battle: Battle) -> None:
    """Everybody answers, since forcing the muster would read their standing orders, which are secret."""
    garrison_for_the_absent(sketch, battle)
    for other in muster_debts(sketch, battle):
        sketch.do("choose-side", battle=battle.key, faction=other.key, side=Side.OUT.value)
    sketch.do("close-muster", battle=battle.key)
    find_underdogs(sketch, battle)


def _win(sketch: Sketch, battle: Battle) -> None:
    victor, place = battle.offensive.key, battle.battlefield
    enemies = [party for party in fighting(sketch, battle) if party.faction != battle.offensive]
    own = {key for hero in in_battle(sketch, battle, battle.offensive).fighters for key in hero.bears}
    sketch.do(
        "report-result",
        battle=battle.key,
        casualties=[{"unit": each.key, "fate": DESTROYED} for party in enemies for each in party.fighters],
        loot={key: victor for key in claimable_loot(sketch, battle) if key not in own},
        prisoners={unit.key: victor for unit in prisoners_at_stake(sketch, battle)},
        treasure={victor: battle.treasure},
        resources={victor: place.working if place else 0},
    )
    settle(sketch, battle)
