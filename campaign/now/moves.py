"""The agenda, parted into the caller's moves and those that they wait for."""

from dataclasses import dataclass

from battles.models import Battle, BattlePhase
from battles.selectors import awaited, muster_debts, open_battles
from campaign.core.agenda import Task, agenda
from factions.models import Faction
from factions.seating import may_act_for, seats
from ledger.books import Books


@dataclass(frozen=True)
class Errand:
    """One task, with all the Factions that share it."""

    task: Task
    factions: list[Faction]


def errands(books: Books) -> tuple[list[Errand], list[Errand]]:
    """The caller's, and everybody else's. A GM may do them all, and has their own Faction's first."""
    mine: dict[tuple[str, str], Errand] = {}
    theirs: dict[str, Errand] = {}
    for task in sorted(agenda(books), key=lambda task: task.faction.pk not in seats(books)):
        if task.ready and may_act_for(books, task.faction):
            errand = mine.setdefault((task.deed, task.link), Errand(task, []))
        else:
            errand = theirs.setdefault(task.deed, Errand(task, []))
        errand.factions.append(task.faction)
    return list(mine.values()), list(theirs.values())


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
