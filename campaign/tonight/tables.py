"""This round's tables: who fights at each, and what each waits for. None of it is secret."""

from dataclasses import dataclass, field

from django.urls import reverse

from battles.models import Battle, BattlePhase, Side
from battles.selectors import engagements, fighting, this_round
from battles.verdict import verdict
from campaign.core.agenda import Task, battle_tasks
from campaign.core.hosts_tasks import hosts_tasks
from campaign.core.rounds import holders_of_offensives
from factions.models import Faction
from ledger.books import Books
from playbook.words import listed

# The table's heading names the battle, so these do not.
DEEDS = {
    "side": "pick a side",
    "ally": "answer an ally",
    "muster": "pick a force",
    "close": "close the muster",
    "fight": "fight it out",
    "orders": "give orders",
    "confirm": "confirm the result",
    "fate": "choose its fate",
}
MOST_NAMED = 4


@dataclass
class Wait:
    kind: str  # a task's
    deed: str
    factions: list[Faction] = field(default_factory=list)
    other: str = ""  # who is waited for, if no Faction is
    action: str = ""
    link: str = ""

    @property
    def keys(self) -> list[str]:
        return [each.key for each in self.factions]

    @property
    def who(self) -> str:
        names = [each.name for each in self.factions]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
        return self.other or listed(names)


@dataclass
class Table:
    """A battle, or an Offensive that has yet to be declared."""

    number: int
    lead: Faction
    battle: Battle | None
    waits: list[Wait]
    sides: dict[str, list[Faction]] = field(default_factory=dict)  # each with its lead first

    @property
    def is_done(self) -> bool:
        return self.battle is not None and not self.battle.is_open

    @property
    def title(self) -> str:
        if self.battle is None:
            return f"The Offensive of {self.lead}"
        return verdict(self.battle).headline if self.is_done else self.battle.title


def tables_of(books: Books) -> list[Table]:
    """In the order of their declaring, so that a table keeps its number when another ends."""
    tables = [_fought(books, number, battle) for number, battle in enumerate(this_round(books), 1)]
    engaged = engagements(books)
    for holder in holders_of_offensives(books):
        link = reverse("offensive", args=[books.campaign.slug, holder.key])
        wait = Wait("declare", "pick a target", [holder], action="Pick a target", link=link)
        if holder in engaged:
            wait = Wait("engaged", f"finish {engaged[holder].mention}", [holder])
        tables.append(Table(len(tables) + 1, holder, None, [wait], {Side.ATTACKER: [holder]}))
    return tables


def _fought(books: Books, number: int, battle: Battle) -> Table:
    table = Table(number, battle.offensive, battle, _waits(books, battle) if battle.is_open else [])
    for party in sorted(fighting(books, battle), key=lambda party: not battle.is_led_by(party.faction)):
        table.sides.setdefault(party.side, []).append(party.faction)
    return table


def _waits(books: Books, battle: Battle) -> list[Wait]:
    shared: dict[tuple[str, str], Wait] = {}
    for task in battle_tasks(books, battle):
        if task.ready:
            shared.setdefault((task.kind, task.link), _wait(task)).factions.append(task.faction)
    waits = list(shared.values())
    waits += [
        _wait(each.task, each.who) for each in hosts_tasks(books) if each.task.faction == battle.offensive
    ]
    if not waits and battle.phase == BattlePhase.SPOILS and not battle.confirmed:  # F5
        link = reverse("spoils", args=[books.campaign.slug, battle.key])
        return [Wait("confirm", DEEDS["confirm"], other="the GM", action="Check the result", link=link)]
    return waits


def _wait(task: Task, other: str = "") -> Wait:
    return Wait(task.kind, DEEDS.get(task.kind, task.deed), other=other, action=task.action, link=task.link)
