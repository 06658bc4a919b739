"""What is to be fought next. Only what has been declared: a plan is never read here."""

from collections.abc import Iterator

from battles.models import Battle, BattlePhase
from battles.selectors import engagements, open_battles
from campaign.core.ranking import goal_told
from campaign.core.rounds import holders_of_offensives
from campaign.core.standings import next_for_the_offensive
from campaign.timetable.clocks import running
from campaign.timetable.nights import coming
from campaign.timetable.reminders import warning
from factions.selectors import factions
from ledger.books import Books
from ledger.models import Phase
from playbook.deadlines import spoken
from playbook.words import listed

NIGHTS = 3
STAGES: dict[str, str] = {
    BattlePhase.MUSTER: "The forces are mustering.",
    BattlePhase.DEPLOYMENT: "The forces are ready for the table.",
    BattlePhase.COMBAT: "It is being fought.",
    BattlePhase.SPOILS: "The result is not settled yet.",
}


def to_come(books: Books) -> Iterator[str]:
    campaign = books.campaign
    for battle in open_battles(books):
        if not battle.settled:
            yield f"{_billing(battle)} {STAGES[battle.phase]}"
    engaged = engagements(books)
    if holders := [each.name for each in holders_of_offensives(books) if each not in engaged]:
        yield f"Yet to declare an Offensive in round {campaign.round}: {listed(holders)}."
    if absent := [each.name for each in factions(books) if each.absent]:
        yield f"Absent in round {campaign.round}: {listed(absent)}."
    if dealt := next_for_the_offensive(books):
        yield f"Next for the Offensive, in round {campaign.round + 1}: {listed(map(str, dealt))}."
    if goal := goal_told(campaign):
        yield goal
    if not (books.caller.public or campaign.paused_at):  # the spectator link shows nothing of the timetable
        yield from (warning(campaign, clock, wait) for clock, wait in running(books))


def game_nights(books: Books) -> Iterator[str]:
    campaign = books.campaign
    for night in () if books.caller.public else coming(campaign)[:NIGHTS]:
        place = f", at {night.place}" if night.place else ""
        yield f"{night.name}: {spoken(night.starts_at, campaign.zone)}{place}."


def what_followed(books: Books, round: int) -> list[str]:
    fought = books.find(Battle, round=round + 1)
    return [_billing(battle) for battle in fought if battle.phase != BattlePhase.CALLED_OFF]


def is_current(books: Books, round: int) -> bool:
    """Whether the round after this one is still to be played out."""
    return books.campaign.phase != Phase.ENDED and round + 1 >= books.campaign.round


def _billing(battle: Battle) -> str:
    enemy = battle.defender or (battle.locals_name if battle.locals_value else "")
    return f"{battle.title}: {battle.offensive}{f' against {enemy}' if enemy else ''}."
