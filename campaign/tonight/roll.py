"""Who is coming to the next game night, and who is here, Faction by Faction."""

from collections import defaultdict
from dataclasses import dataclass

from battles.models import Battle
from battles.selectors import engagements
from campaign.timetable.answers import Answers, answers_to
from campaign.timetable.nights import coming
from factions.models import Faction, Seat
from factions.selectors import factions
from ledger.books import Books
from playbook.names import public_name


@dataclass(frozen=True)
class Player:
    name: str
    coming: bool | None  # None until they answer


@dataclass(frozen=True)
class Attendance:
    faction: Faction
    players: list[Player]  # none while there is no game night to answer
    battle: Battle | None

    @property
    def said_no(self) -> bool:
        return bool(self.players) and all(player.coming is False for player in self.players)

    @property
    def may_be_marked(self) -> bool:
        """F2: whether it can be marked absent."""
        return self.faction.waited_for and self.battle is None


def next_night(books: Books) -> Answers | None:
    """The one that is on, or else the soonest."""
    nights = coming(books.campaign)[:1] if books.campaign.time_zone else []
    return next(iter(answers_to(nights, books.caller.user)), None)


def roll_of(books: Books, night: Answers | None) -> list[Attendance]:
    players: dict[int, list[Player]] = defaultdict(list)
    if night:
        said = {answer.member_id: answer.coming for answer in night.given}
        seats = Seat.objects.filter(member__campaign=books.campaign.pk).order_by("pk")
        seated = seats.values_list("faction", "member", "member__user__username")
        for faction_id, member_id, username in seated:
            players[faction_id].append(Player(public_name(username), said.get(member_id)))
    engaged = engagements(books)
    return [
        Attendance(each, [] if each.npc else players[each.pk], engaged.get(each))
        for each in factions(books)
        if not each.retired
    ]
