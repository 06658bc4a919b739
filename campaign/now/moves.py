"""The agenda, parted into the caller's moves and those that they wait for."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from battles.hosting import gives_orders, hosted, in_turns, is_host
from battles.models import Battle, BattlePhase
from battles.resolvers import is_being_fought
from battles.selectors import awaited, muster_debts, open_battles
from campaign.core.agenda import Task, agenda
from campaign.core.turn_tasks import is_late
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
    for is_own, errand in _for_hosts(books):
        (own if is_own else others).insert(0, errand)
    return own, others


def _is_callers(books: Books, task: Task) -> bool:
    """B3: a GM cannot give orders for a Faction that has players."""
    if task.kind != "orders":
        return may_act_for(books, task.faction)
    return any(gives_orders(books, state, task.faction) for _, state in in_turns(books))


def _for_hosts(books: Books) -> Iterator[tuple[bool, Errand]]:
    """What each forum battle wants of its host, or of a GM if it lacks one; and whether that is the caller."""
    campaign = books.campaign
    for battle in open_battles(books) if campaign.hosted_battles and not campaign.archived else ():
        state, is_own = hosted(books, battle), is_host(books, battle)
        if state is None or not is_being_fought(battle):
            continue
        who = state.host
        if state.stalled or state.host_id is None:
            deed, action, route = f"name a host for {battle.mention}", "Name a host", "hosting"
            who, is_own = "the GM", books.caller.is_gm
        elif not state.turn:
            deed, action, route = f"set the table for {battle.mention}", "To the battle", "battle"
        elif not state.awaited or is_late(books, state):
            deed, action, route = f"play turn {state.turn} of {battle.mention}", "Play the turn", "host"
        else:
            continue
        task = Task(battle.offensive, "host", deed, action, reverse(route, args=[campaign.slug, battle.key]))
        yield is_own, Errand(task, [], who)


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
