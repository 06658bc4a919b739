"""What players are told about the timetable."""

from collections.abc import Iterable
from uuid import uuid4

from django.contrib.auth.models import User
from django.urls import reverse

from campaign.models.timetable import Clock
from campaign.notices.posting import members_of, players_of, tell
from campaign.timetable.waits import Wait
from ledger.models import Campaign, Role
from playbook.deadlines import spoken
from playbook.words import listed


def warning(campaign: Campaign, clock: Clock, wait: Wait) -> str:
    who, when = listed(map(str, wait.factions)) or "A GM", spoken(clock.due_at, campaign.zone)
    return f"{who} must {wait.deed} by {when}, or {wait.otherwise}."


def awaited_users(campaign: Campaign, wait: Wait) -> list[User]:
    """The users whom a wait is for. A GM acts for any Faction that has no player, and so is told for it."""
    seated = [players_of(campaign, [faction]) for faction in wait.factions]
    return list({user for players in seated or [[]] for user in players or members_of(campaign, Role.GM)})


def tell_awaited(campaign: Campaign, wait: Wait, text: str) -> None:
    _tell(campaign, awaited_users(campaign, wait), text, campaign.get_absolute_url(), chat=True)


def tell_only(campaign: Campaign, users: list[User], text: str) -> None:
    _tell(campaign, users, text, campaign.get_absolute_url())


def tell_gms(campaign: Campaign, text: str) -> None:
    _tell(campaign, members_of(campaign, Role.GM), text, reverse("timetable", args=[campaign.slug]))


def tell_host(campaign: Campaign, wait: Wait) -> None:
    """B4: a turn's deadline has passed. Nothing is invented for the silent."""
    user, battle = wait.host or (None, "")
    passed = f"The deadline to {wait.deed} passed, with none from {listed(map(str, wait.factions))}."
    host, link = User.objects.filter(pk=user or 0), reverse("host", args=[campaign.slug, battle])
    _tell(campaign, host, f"{passed} Play on as you see fit.", link)
    silent = [each for each in awaited_users(campaign, wait) if each.pk != user]
    tell_only(campaign, silent, f"{passed} They still count if they come before the turn is published.")


def tell_everyone(campaign: Campaign, text: str, link: str = "") -> None:
    link = link or reverse("timetable", args=[campaign.slug])
    _tell(campaign, members_of(campaign, Role.GM, Role.PLAYER), text, link, chat=True)


def _tell(campaign: Campaign, users: Iterable[User], text: str, link: str, *, chat: bool = False) -> None:
    # Each is told under the campaign's lock, in the transaction of its cause: that makes it once.
    tell(users, text, key=f"timetable:{uuid4().hex}", link=link, campaign=campaign, chat=chat)
