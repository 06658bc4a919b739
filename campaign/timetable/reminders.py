"""What players are told about the timetable."""

from uuid import uuid4

from django.contrib.auth.models import User
from django.urls import reverse

from campaign.models.timetable import Clock
from campaign.notices.posting import players_of, tell
from campaign.timetable.waits import Wait
from ledger.models import Campaign, Role
from playbook.deadlines import spoken
from playbook.words import listed


def warning(campaign: Campaign, clock: Clock, wait: Wait) -> str:
    who, when = listed(map(str, wait.factions)) or "A GM", spoken(clock.due_at, campaign.zone)
    return f"{who} must {wait.deed} by {when}, or {wait.otherwise}."


def awaited_users(campaign: Campaign, wait: Wait) -> list[User]:
    """The users whom a wait is for. A GM acts for any Faction that has no player, and so is told for it."""
    seated = [list(players_of(campaign, [faction])) for faction in wait.factions]
    return list({user for players in seated or [[]] for user in players or _members(campaign, Role.GM)})


def tell_awaited(campaign: Campaign, wait: Wait, text: str) -> None:
    _tell(campaign, awaited_users(campaign, wait), text, "campaign")


def tell_only(campaign: Campaign, users: list[User], text: str) -> None:
    _tell(campaign, users, text, "campaign", chat=False)


def tell_gms(campaign: Campaign, text: str) -> None:
    _tell(campaign, _members(campaign, Role.GM), text, "timetable", chat=False)


def tell_host(campaign: Campaign, wait: Wait) -> None:
    """B4: a turn's deadline has passed. Nothing is invented for the silent."""
    user, battle = wait.host or (None, "")
    passed = f"The deadline to {wait.deed} passed, with none from {listed(map(str, wait.factions))}."
    host, link = User.objects.filter(pk=user or 0), reverse("host", args=[campaign.slug, battle])
    tell(
        host,
        f"{passed} Play on as you see fit.",
        key=f"timetable:{uuid4().hex}",
        link=link,
        campaign=campaign,
    )
    silent = [each for each in awaited_users(campaign, wait) if each.pk != user]
    tell_only(campaign, silent, f"{passed} They still count if they come before the turn is published.")


def tell_everyone(campaign: Campaign, text: str, link: str = "") -> None:
    _tell(campaign, _members(campaign, Role.GM, Role.PLAYER), text, "timetable", link=link)


def _members(campaign: Campaign, *roles: Role) -> list[User]:
    return list(User.objects.filter(memberships__campaign=campaign, memberships__role__in=roles))


def _tell(
    campaign: Campaign, users: list[User], text: str, route: str, *, chat: bool = True, link: str = ""
) -> None:
    # Each is told under the campaign's lock, in the transaction of its cause: that makes it once.
    link = link or reverse(route, args=[campaign.slug])
    tell(users, text, key=f"timetable:{uuid4().hex}", link=link, campaign=campaign, chat=chat)
