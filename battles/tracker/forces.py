"""A battle in combat as the tracker draws it. What the caller may do is what its commands allow."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from battles.display.ranks import Plight, Rank, ranks
from battles.models import Battle, Party, Side
from battles.permissions import open_for
from battles.selectors import fighting, names, table_of
from battles.tracker.taps import mark_of
from factions.models import Faction, StatCard
from factions.stat_cards import cards_by_unit
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Entry
from playbook.combat import is_defeated, may_fight_a_losing_battle
from playbook.table import ACTIVE, DESTROYED, LOCALS, Contingent, Fighter, Table
from playbook.words import figure

MOST_TOKENS, MOST_LOCALS = 6, 30  # drawn; the figures beside them go further


class Figure(NamedTuple):
    mark: str  # what a tap on it sends
    fate: str
    damage: int
    name: str

    @property
    def key(self) -> str:
        return self.mark.partition(":")[0]

    @property
    def label(self) -> str:
        return f"{self.name}: {Plight(self.fate, None, self.damage).words({}).lower()}"


@dataclass
class Troop:
    """A row of like units, as figures."""

    rank: Rank
    figures: list[Figure]
    cards: list[StatCard]

    @property
    def standing(self) -> int:
        return sum(each.fate == ACTIVE for each in self.figures)


@dataclass
class Bennies:
    holder: str
    name: str
    left: int
    may_spend: bool

    @property
    def tokens(self) -> range:
        return range(min(self.left, MOST_TOKENS))


@dataclass
class TrackedForce:
    party: Party
    contingent: Contingent
    defeated: bool
    bennies: Bennies
    troops: list[Troop]
    asked: Faction | None  # the lead whose answer it awaits
    credits: list[str] = field(default_factory=list)  # who captured or destroyed what
    # What the caller may do for it, or about it.
    mine: bool = False
    may_answer: bool = False
    may_lose: bool = False
    may_betray: Faction | None = None
    may_join: list[tuple[str, Faction]] = field(default_factory=list)
    commands: list[tuple[Entry, bool]] = field(default_factory=list)  # R1: those given for it here

    @property
    def standing(self) -> int:
        return sum(troop.standing for troop in self.troops)


@dataclass
class TrackedLocals:
    """C1: their losses are one figure, so each that is drawn stands for `step` of it."""

    model: Fighter
    step: int
    figures: list[Figure]
    left: Decimal
    bennies: Bennies


class TrackedTable:
    """What `tracker/forces.html` draws, as `table`. It takes one query, for the cards."""

    def __init__(self, books: Books, battle: Battle) -> None:
        self.books, self.battle = books, battle
        self.table: Table = table_of(books, battle)
        self.called = names(books, battle)
        self.may_tap = any(open_for(books, battle, "record-casualties"))
        # With just two camps, and no ally in either, who struck a blow goes without saying.
        self.asks_who = len(self.table.contingents) > 2
        self._mine = set(open_for(books, battle, "concede"))
        parties = fighting(books, battle)
        cards = cards_by_unit(books, (each.key for party in parties for each in party.fighters))
        forces = (
            self._force(party, own, cards) for party, own in zip(parties, self.table.factions, strict=True)
        )
        self.forces = sorted(forces, key=lambda force: not force.mine)
        self.locals = self._locals() if battle.locals_value else None

    @property
    def takes_damage(self) -> bool:
        return any(troop.rank.takes_damage for force in self.forces for troop in force.troops)

    def _force(self, party: Party, own: Contingent, cards: Mapping[str, StatCard]) -> TrackedForce:
        battle, table = self.battle, self.table
        troops = [self._troop(rank, cards) for rank in ranks(party.fighters)]
        asked = battle.lead_of(party.asked)
        force = TrackedForce(party, own, is_defeated(own, table), self._bennies(own.key), troops, asked)
        fallen = Counter((each.name, each.fate, each.by) for each in party.fighters if each.by)
        force.credits = [
            f"{count} × {name} {fate} by {self.called[by]}" for (name, fate, by), count in fallen.items()
        ]
        force.may_answer = asked is not None and self._may("approve-ally", asked.key)
        force.mine = party.faction in self._mine
        if force.mine:
            force.may_lose = not party.suicide_run and may_fight_a_losing_battle(own, table)
            force.may_betray = None if own.lead else battle.lead_of(party.side)
            if party.side == Side.MEDDLER:
                leads = ((side.value, battle.lead_of(side)) for side in Side if side != party.asked)
                force.may_join = [(side, lead) for side, lead in leads if lead]
        return force

    def _troop(self, rank: Rank, cards: Mapping[str, StatCard]) -> Troop:
        figures = [
            Figure(
                mark_of(each),
                each.fate,
                each.damage,
                f"{each.name} {number}" if rank.count > 1 else each.name,
            )
            for number, each in enumerate(rank.fighters, 1)
        ]
        # Like units are nearly always on one card, but need not be.
        own = list(dict.fromkeys(cards[each.key] for each in rank.fighters if each.key in cards))
        return Troop(rank, figures, own)

    def _locals(self) -> TrackedLocals:
        battle = self.battle
        value, lost = battle.locals_value, battle.locals_lost
        step, figures = max(ceil(value / MOST_LOCALS), 1), []
        for number in range(1, ceil(value / step) + 1):
            down = lost >= min(Decimal(number * step), value)
            becomes = max(lost - step, Decimal(0)) if down else min(lost + step, value)
            mark, label = f"{figure(lost)}:{figure(becomes)}", f"{battle.locals_name} {number}"
            figures.append(Figure(mark, DESTROYED if down else ACTIVE, 0, label))
        model = Fighter(LOCALS, battle.locals_name, battle.locals_size, Decimal(step))
        return TrackedLocals(model, step, figures, value - lost, self._bennies(LOCALS))

    def _bennies(self, holder: str) -> Bennies:
        left = self.battle.bennies.get(holder, 0)
        return Bennies(holder, self.called[holder], left, bool(left) and self._may("spend-bennies", holder))

    def _may(self, type: str, faction: str) -> bool:
        return COMMANDS[type].is_open(self.books, battle=self.battle.key, faction=faction)
