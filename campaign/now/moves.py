"""The agenda, parted into the caller's moves and those that they wait for."""

from dataclasses import dataclass

from battles.hosting import gives_orders, in_turns
from battles.models import Battle, BattlePhase
from battles.selectors import awaited, muster_debts, open_battles
from campaign.core.agenda import Task, agenda
from campaign.core.hosts_tasks import hosts_tasks
from factions.models import Faction
from factions.seating import may_act_for, seats
from ledger.books import Books


@dataclass(frozen=True)
class Errand:
    """One task, with all the Factions that share it."""

    task: Task
    factions: list[Faction]
    host: str = ""  # who has it, if no Faction does

    @property
    def who(self) -> str:
        return self.host or ", ".join(each.name for each in self.factions)


def errands(books: Books) -> tuple[list[Errand], list[Errand]]:
    """The caller's, and everybody else's. A GM may do them all, and has their own Faction's first."""
    mine: dict[tuple[str, str], Errand] = {}
    theirs: dict[str, Errand] = {}
    for task in sorted(agenda(books), key=lambda task: task.faction.pk not in seats(books)):
        if task.ready and _is_callers(books, task):
            errand = mine.setdefault((task.deed, task.link), Errand(task, []))
        else:
            errand = theirs.setdefault(task.deed, Errand(task, []))
        errand.factions.append(task.faction)
    own, others = list(mine.values()), list(theirs.values())
    for each in hosts_tasks(books):
        (own if each.is_for(books.caller.member) else others).insert(0, Errand(each.task, [], each.who))
    return own, others


def _is_callers(books: Books, task: Task) -> bool:
    """B3: a GM cannot give orders for a Faction that has players."""
    if task.kind != "orders":
        return may_act_for(books, task.faction)
    return any(gives_orders(books, state, task.faction) for _, state in in_turns(books))


def forceable(books: Books) -> list[Battle]:
    """M8: musters that still wait for somebody, though the Offensive has its force."""
    return [
        battle
        for battle in open_battles(books)
        if books.caller.is_gm
        and battle.phase == BattlePhase.MUSTER
        and (debts := muster_debts(books, battle))
        and "force" not in debts.get(battle.offensive, ())
    ]


def left_to_the_gm(books: Books) -> list[Battle]:
    """F5: reports that no enemy can confirm, and so are in nobody's agenda."""
    reported = (each for each in open_battles(books) if each.phase == BattlePhase.SPOILS)
    return [each for each in reported if not each.confirmed and not awaited(books, each)]
