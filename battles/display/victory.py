"""A settled battle as a moment: who won, what became of the ground, the bricks earned and the fallen."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from battles.models import Battle, Claim, Kind, Party, Side
from battles.selectors import fighting
from battles.verdict import Cry, Verdict, verdict
from factions.models import Faction
from ledger.books import Books
from ledger.ui.art.crests import paint
from playbook.table import Fighter

MOST_FIGURES = 6  # of one force's fallen. Each is drawn whole, since it must go into the picture
WILD, ASHES, GOLD = "#d8d3b4", "#3b342d", "#ffc933"


@dataclass(frozen=True)
class Ground:
    """The Battlefield's hexagon, which turns from one colour to another. A quest's holds what it was for."""

    was: str
    now: str
    icon: str = "fortification"


@dataclass(frozen=True)
class Share:
    """What one Faction, or the locals, gained and lost."""

    faction: Faction | None
    payout: dict[str, Any]
    fallen: list[tuple[Fighter, int]]
    more_fallen: int

    @property
    def budget(self) -> Decimal:
        return Decimal(str(self.payout["budget"]))


@dataclass(frozen=True)
class Victory:
    verdict: Verdict
    champion: Faction | None
    ground: Ground
    shares: list[Share]

    @property
    def colour(self) -> str:
        return _colour(self.champion)


def victory(books: Books, battle: Battle) -> Victory:
    told, parties = verdict(battle), {party.faction.key: party for party in fighting(books, battle)}
    payouts = sorted(
        (battle.outcome or {})["payouts"],
        key=lambda each: (each["key"] != told.champion, Side.values.index(each["side"])),
    )
    champion = parties[told.champion].faction if told.champion else None
    shares = [_share(each, parties.get(each["key"])) for each in payouts]
    return Victory(told, champion, _ground(battle, told), shares)


def _colour(faction: Faction | None) -> str:
    return paint(faction.colour) if faction else WILD


def _ground(battle: Battle, told: Verdict) -> Ground:
    if battle.kind == Kind.QUEST:
        sought = "prisoner" if battle.prisoner_id else "loot"
        return Ground(WILD, WILD if told.cry == Cry.FOILED else GOLD, icon=sought)
    holder = battle.victor if battle.victor or battle.kind == Kind.ASSAULT else battle.defender
    if battle.claim == Claim.BURN:
        return Ground(_colour(battle.defender), ASHES, icon="flame")
    if battle.claim in (Claim.PILLAGE, Claim.ABANDON):
        holder = None
    return Ground(_colour(battle.defender), _colour(holder))


def _share(payout: dict[str, Any], party: Party | None) -> Share:
    alike: dict[object, list[Fighter]] = defaultdict(list)
    for each in party.fighters if party else ():
        if each.fallen:
            alike[each.key if each.hero else (each.name, each.size, each.fate)].append(each)
    rows = sorted(alike.values(), key=lambda row: (not row[0].hero, -row[0].value * len(row)))
    shown = [(row[0], len(row)) for row in rows[:MOST_FIGURES]]
    return Share(party.faction if party else None, payout, shown, sum(map(len, rows[MOST_FIGURES:])))
