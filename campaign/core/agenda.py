"""What each Faction must do now, and where to do it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from battles import selectors as battles
from battles.hosting import Hosted, awaited_factions, hosted
from battles.models import Battle, BattlePhase
from campaign.core.rounds import holders_of_offensives, waiting_for
from campaign.core.turn_tasks import by_when, orders_deed
from factions.models import Faction
from factions.selectors import player_factions
from ledger.books import Books
from ledger.models import Phase
from playbook.words import inches, listed


@dataclass(frozen=True)
class Task:
    faction: Faction
    kind: str  # recruit, declare, side, ally, muster, close, fight, orders, confirm, fate or develop
    deed: str  # follows "waiting for the Lions to", and stands alone with a capital
    action: str  # the words on its link
    link: str
    ready: bool = True  # False while another Faction must move first
    by: str = ""  # follows the deed: ", by Friday…"


def agenda(books: Books) -> list[Task]:
    """Every task, in the Factions' order. It reads only Factions, and this round's battles and parties."""
    campaign = books.campaign
    if campaign.archived or (campaign.one_battle and campaign.phase == Phase.DEVELOPMENT):
        return []
    return sorted(_tasks(books), key=lambda task: task.faction.position)


def _link(books: Books, route: str, *keys: str) -> str:
    return reverse(route, args=[books.campaign.slug, *keys])


def _tasks(books: Books) -> Iterator[Task]:
    if books.campaign.phase == Phase.SETUP:
        for faction in player_factions(books):
            if faction.budget:
                deed = f"recruit an Army, with {inches(faction.budget)} to spend"
                yield Task(faction, "recruit", deed, "Recruit", _link(books, "develop", faction.key))
    elif books.campaign.phase == Phase.DEVELOPMENT:
        for faction in waiting_for(books):
            deed = "build up for the next round"
            yield Task(faction, "develop", deed, "Develop", _link(books, "develop", faction.key))
    elif books.campaign.phase == Phase.OFFENSIVE:
        engaged = battles.engagements(books)
        for faction in holders_of_offensives(books):
            if faction not in engaged:
                deed = "declare an Assault, a raid or a quest"
                yield Task(faction, "declare", deed, "Pick a target", _link(books, "offensive", faction.key))
        for battle in battles.open_battles(books):
            yield from battle_tasks(books, battle)


def battle_tasks(books: Books, battle: Battle) -> Iterator[Task]:
    """What one open battle waits for."""
    yield from _answers(books, battle)
    yield from (_muster if battle.phase == BattlePhase.MUSTER else _after_muster)(books, battle)


def _answers(books: Books, battle: Battle) -> Iterator[Task]:
    """M1, C4: a task for each lead whom somebody has asked to join."""
    if battle.phase not in (BattlePhase.MUSTER, BattlePhase.COMBAT):
        return
    asking: dict[Faction, list[str]] = {}
    for party in battles.parties(books, battle):
        if lead := battle.lead_of(party.asked):
            asking.setdefault(lead, []).append(party.faction.name)
    for lead, allies in asking.items():
        deed = f"welcome or turn down {listed(allies)} in {battle.mention}"
        route = "combat" if battle.phase == BattlePhase.COMBAT else "battle"
        yield Task(lead, "ally", deed, "Answer", _link(books, route, battle.key))


def _muster(books: Books, battle: Battle) -> Iterator[Task]:
    debts, table = battles.muster_debts(books, battle), _link(books, "battle", battle.key)
    if not debts:
        yield Task(
            battle.offensive, "close", f"close the muster for {battle.mention}", "To the muster", table
        )
    for faction, owed in debts.items():
        if "side" in owed:
            yield Task(faction, "side", f"pick a side in {battle.mention}", "Pick a side", table)
        if "force" in owed and (party := battles.party_of(books, battle, faction)):
            deed, lead = f"muster for {battle.mention}", battle.lead_of(party.side) or battle.offensive
            if lead != faction and "force" in debts.get(lead, ()):  # M6
                yield Task(faction, "muster", f"{deed}, after {lead}", "See the battle", table, ready=False)
            else:
                yield Task(
                    faction, "muster", deed, "Pick a force", _link(books, "muster", battle.key, faction.key)
                )


def _orders(books: Books, battle: Battle, state: Hosted) -> Iterator[Task]:
    """B3: in a hosted battle, players owe only their orders."""
    for faction in awaited_factions(books, state) if battle.phase == BattlePhase.COMBAT else ():
        link = _link(books, "orders", battle.key, faction.key)
        yield Task(
            faction, "orders", orders_deed(battle, state), "Give orders", link, by=by_when(books, state)
        )


def _after_muster(books: Books, battle: Battle) -> Iterator[Task]:
    if battle.phase != BattlePhase.SPOILS and (state := hosted(books, battle)):
        return _orders(books, battle, state)
    if battle.phase != BattlePhase.SPOILS:
        kind, deed, action = "fight", f"fight {battle.mention}, then report the result", "To the table"
    elif not battle.confirmed:
        kind, deed, action = "confirm", f"confirm the result of {battle.mention}", "Check the result"
    else:
        kind, deed, action = "fate", f"choose the fate of {battle.place}", "Choose its fate"
    link = _link(books, "battle" if kind == "fight" else "spoils", battle.key)
    return (Task(faction, kind, deed, action, link) for faction in battles.awaited(books, battle))
