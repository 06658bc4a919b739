"""What it takes to recruit a unit and send it, found by buying Alert on a sketch until neither is refused."""

from dataclasses import dataclass
from decimal import Decimal

from battles.models import Battle, Kind
from campaign.core.targets import offensive_terms
from factions.commands.army import build
from factions.commands.bricks import raise_alert
from factions.models import Faction
from factions.selectors import capacity_left, capacity_of
from ledger.books import Books
from ledger.models import Phase
from ledger.sketch import Sketch
from playbook import development
from playbook.muster import check_force, sending_cost
from playbook.refusal import Refusal, objection
from playbook.table import Fighter

PLENTY = 10**15


@dataclass(frozen=True)
class Need:
    cost: Decimal | int
    held: Decimal | int

    @property
    def short(self) -> Decimal | int:
        return max(self.cost - self.held, 0)


@dataclass(frozen=True)
class Fielding:
    alert: int  # the least that allows it
    barred: Refusal | None  # what Alert says to it today
    bricks: Need  # for that Alert
    budget: Need
    capacity: Need
    whole_capacity: Decimal  # of a round in which nothing else is bought
    sending: Need  # Glory, from what is left if Sacrifice pays for Alert first

    @property
    def within_reach(self) -> bool:
        return not any(need.short for need in (self.bricks, self.budget, self.capacity, self.sending))


def fielding(books: Books, faction: Faction, size: int, value: Decimal, *, owned: bool = False) -> Fielding:
    """What it takes to recruit such a unit and send it. One that is `owned` has only to be sent."""
    sketch = Sketch(books)
    rich = sketch.get(Faction, faction.pk)
    sketch.campaign.phase = Phase.DEVELOPMENT
    rich.budget, rich.capacity_used = Decimal(PLENTY), Decimal(-PLENTY)
    rich.glory = rich.sacrifice = PLENTY
    unit, battle = Fighter("", "this unit", size, value), Battle(kind=Kind.ASSAULT)

    def field() -> None:
        check_force([unit], offensive_terms(sketch, rich, battle))
        if not owned:
            build(sketch, rich, value, value, "Recruiting it")

    barred = refusal = objection(field)
    while refusal and refusal.code == "alert-too-low":
        raise_alert(sketch, rich, glory=0, sacrifice=development.alert_price(rich.alert, sketch.settings))
        refusal = objection(field)
    bricks = PLENTY - rich.sacrifice
    rich.glory = max(faction.glory - max(bricks - faction.sacrifice, 0), 0)
    whole = capacity_of(books, faction)
    developing = books.campaign.phase == Phase.DEVELOPMENT
    return Fielding(
        alert=rich.alert,
        barred=barred,
        bricks=Need(bricks, faction.glory + faction.sacrifice),
        budget=Need(PLENTY - rich.budget, faction.budget),
        capacity=Need(rich.capacity_used + PLENTY, capacity_left(books, faction) if developing else whole),
        whole_capacity=whole,
        sending=Need(sending_cost([unit], offensive_terms(sketch, rich, battle)), rich.glory),
    )
