"""Who stands on the table in one battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from playbook.units import current_value

ATTACKER, DEFENDER, MEDDLER, OUT = "attacker", "defender", "meddler", "out"
ACTIVE, WITHDRAWN, DESTROYED, CAPTURED = "active", "withdrawn", "destroyed", "captured"
FATES = (ACTIVE, WITHDRAWN, DESTROYED, CAPTURED)
LOCALS = "locals"
PRIZE = "prize"


@dataclass(frozen=True)
class Fighter:
    """A unit as it was mustered, and what has become of it."""

    key: str
    name: str
    size: int
    value: Decimal
    brought: int = 0  # the damage that it came with
    hero: bool = False
    prisoner: bool = False  # H3
    command_die: int | None = None
    scout: bool = False
    garrison: bool = False
    damage: int = 0
    fate: str = ACTIVE
    by: str | None = None
    bears: tuple[str, ...] = ()  # A3: the keys of a Hero's loot
    borne: Decimal = Decimal(0)  # and its value

    @property
    def starting_value(self) -> Decimal:
        return current_value(self.value, self.brought)

    @property
    def current_value(self) -> Decimal:
        return current_value(self.value, self.damage)

    @property
    def fallen(self) -> bool:
        return self.fate in (DESTROYED, CAPTURED)


def starting_value(fighters: Iterable[Fighter]) -> Decimal:
    return sum((fighter.starting_value for fighter in fighters), Decimal(0))


@dataclass(frozen=True)
class Contingent:
    """All that one Faction, or the locals, brought."""

    key: str
    side: str
    lead: bool = False
    fighters: tuple[Fighter, ...] = ()
    conceded: bool = False
    losing: bool = False
    # The locals are one figure, and their losses another (C1).
    crowd: Decimal = Decimal(0)
    crowd_lost: Decimal = Decimal(0)

    @cached_property
    def starting_value(self) -> Decimal:
        return starting_value(self.fighters) + self.crowd

    @property
    def borne(self) -> Decimal:
        """A3: the loot that its Heroes bear, which is no part of its starting value."""
        return sum((fighter.borne for fighter in self.fighters if fighter.hero), Decimal(0))

    @property
    def sent(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.garrison]

    @property
    def garrison(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.garrison]

    @cached_property
    def active_value(self) -> Decimal:
        active = (fighter.current_value for fighter in self.fighters if fighter.fate == ACTIVE)
        return sum(active, self.crowd - self.crowd_lost)

    @property
    def lost(self) -> Decimal:
        """C3: the starting value, less the current value of the active and withdrawn units."""
        left = (fighter.current_value for fighter in self.fighters if not fighter.fallen)
        return self.starting_value - sum(left, self.crowd - self.crowd_lost)

    @property
    def camp(self) -> tuple[str, str]:
        """D4: each meddler is a side of its own."""
        return (self.side, self.key if self.side == MEDDLER else "")


@dataclass(frozen=True)
class Table:
    contingents: tuple[Contingent, ...]  # Factions in order, then any locals
    escapade: bool = False
    loot_in_use: Decimal = Decimal(0)

    def __getitem__(self, key: str) -> Contingent:
        return {contingent.key: contingent for contingent in self.contingents}[key]

    @property
    def factions(self) -> list[Contingent]:
        return [contingent for contingent in self.contingents if contingent.key != LOCALS]

    def side(self, side: str) -> list[Contingent]:
        """U4: the lead, and then the others in order."""
        return sorted(
            (each for each in self.contingents if each.side == side), key=lambda each: not each.lead
        )

    def lead(self, side: str) -> Contingent | None:
        return next((each for each in self.contingents if each.side == side and each.lead), None)

    def enemies(self, key: str) -> list[Contingent]:
        camp = self[key].camp
        return [each for each in self.contingents if each.camp != camp]

    def enemy_factions(self, key: str) -> list[Contingent]:
        return [each for each in self.enemies(key) if each.key != LOCALS]
