"""My campaigns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.models import Battle, Party
from campaign.core.agenda import Task, agenda
from campaign.core.hosts_tasks import hosts_tasks
from factions.models import Faction, Seat
from factions.selectors import unretired_factions
from ledger.accounts import user_of
from ledger.books import Books
from ledger.models import Member, Phase, Role
from ledger.rows import GameRow
from playbook.words import listed

PER_PAGE = 12


class SummaryBooks(Books):
    """Books that are handed what an agenda reads, so that a page of campaigns shares its queries."""

    def _load(self, model: type[GameRow], where: Mapping[str, Any]) -> None:
        if model not in (Faction, Battle, Party):
            super()._load(model, where)


@dataclass(frozen=True)
class Card:
    member: Member
    factions: list[Faction]
    played: list[Faction]
    tasks: list[Task]  # those that wait on this member
    waiting_for: str

    @property
    def sets_up(self) -> bool:
        campaign = self.member.campaign
        return self.member.role == Role.GM and campaign.phase == Phase.SETUP and not campaign.archived

    @property
    def is_due(self) -> bool:
        return bool(self.tasks) or self.sets_up


@login_required
def home(request: HttpRequest) -> HttpResponse:
    mine = Member.objects.filter(user=user_of(request)).select_related("campaign")
    in_order = mine.order_by("campaign__archived", "-campaign_id")
    page = Paginator(in_order, PER_PAGE).get_page(request.GET.get("page"))
    cards = sorted(_cards(list(page)), key=lambda card: (card.member.campaign.archived, not card.is_due))
    return render(request, "core/home.html", {"page": page, "cards": cards})


def _cards(members: Sequence[Member]) -> list[Card]:
    summaries = {member.campaign_id: SummaryBooks(member.campaign) for member in members}
    rows: list[GameRow] = [
        *Faction.objects.filter(campaign_id__in=summaries),
        *Battle.objects.filter(campaign_id__in=summaries, round=F("campaign__round")),
        *Party.objects.filter(campaign_id__in=summaries, round=F("campaign__round")),
    ]
    for row in rows:
        summaries[row.campaign_id].adopt([row])
    players: dict[int, set[int]] = defaultdict(set)
    for seat in Seat.objects.filter(member__campaign_id__in=summaries, faction__npc=False):
        players[seat.faction_id].add(seat.member_id)
    return [_card(member, summaries[member.campaign_id], players) for member in members]


def _card(member: Member, books: Books, players: Mapping[int, set[int]]) -> Card:
    everyone = unretired_factions(books)
    played = [faction for faction in everyone if member.pk in players[faction.pk]]
    # A Faction that nobody plays waits on the GM.
    unplayed = [faction for faction in everyone if member.role == Role.GM and not players[faction.pk]]
    tasks = [task for task in agenda(books) if task.ready]
    hosts = list(hosts_tasks(books))
    awaited = dict.fromkeys([*(task.faction for task in tasks), *(each.who for each in hosts)])
    mine = [each.task for each in hosts if each.is_for(member)]
    mine += [task for task in tasks if task.faction in played + unplayed]
    return Card(member, everyone, played, mine, listed(map(str, awaited)) if awaited else "")
