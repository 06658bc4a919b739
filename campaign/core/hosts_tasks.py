"""What forum battles want of their hosts. The agenda has only what Factions must do."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from battles.hosting import hosted
from battles.resolvers import is_being_fought
from battles.selectors import open_battles
from campaign.core.agenda import Task
from campaign.core.turn_tasks import is_late
from ledger.books import Books
from ledger.models import Member, Role


@dataclass(frozen=True)
class HostsTask:
    task: Task  # its Faction is the Offensive, which only lends its colours
    who: str
    host_id: int | None  # None if the battle needs a host, which is for a GM to see to

    def is_for(self, member: Member | None) -> bool:
        if member is None:
            return False
        return member.role == Role.GM if self.host_id is None else member.user_id == self.host_id


def hosts_tasks(books: Books) -> Iterator[HostsTask]:
    campaign = books.campaign
    for battle in open_battles(books) if campaign.hosted_battles and not campaign.archived else ():
        state = hosted(books, battle)
        if state is None or not is_being_fought(battle):
            continue
        who, host_id = state.host, state.host_id
        if state.stalled or host_id is None:
            deed, action, route = f"name a host for {battle.mention}", "Name a host", "hosting"
            who, host_id = "the GM", None
        elif not state.turn:
            deed, action, route = f"set the table for {battle.mention}", "To the battle", "battle"
        elif not state.awaited or is_late(books, state):
            deed, action, route = f"play turn {state.turn} of {battle.mention}", "Play the turn", "host"
        else:
            continue
        link = reverse(route, args=[campaign.slug, battle.key])
        yield HostsTask(Task(battle.offensive, "host", deed, action, link), who, host_id)
