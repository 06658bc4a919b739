"""The public spectator link: what it opens, and turning it on and off."""

import re
import secrets

from django.http import HttpRequest

from ledger.models import Campaign, SpectatorLink

COOKIE = "watching"
KEY = re.compile(r"[\w-]{22}", re.ASCII)
# The only routes that the link opens. A page that is not named here stays closed to the public.
OPEN_ROUTES = {
    "battle",
    "battlefield",
    "battlefields",
    "battles",
    "battles-at",
    "campaign",
    "combat",
    "dice",
    "faction",
    "factions",
    "feed",
    "gazette",
    "history",
    "map",
    "map-background",
    "map-picture",
    "my-army",
    "owners",
    "panels",
    "photo",
    "post",
    "pulse",
    "result",
    "round-gazette",
    "round-standings",
    "saga",
    "spoils",
    "standings",
    "stat-card",
    "statement",
    "television",
    "thumbnail",
}


def link_of(campaign: Campaign) -> SpectatorLink | None:
    return SpectatorLink.objects.filter(campaign=campaign).first()


def renew(campaign: Campaign) -> SpectatorLink:
    key = secrets.token_urlsafe(16)
    return SpectatorLink.objects.update_or_create(campaign=campaign, defaults={"key": key})[0]


def turn_off(campaign: Campaign) -> None:
    SpectatorLink.objects.filter(campaign=campaign).delete()


def opened_by(key: str) -> Campaign | None:
    links = SpectatorLink.objects.select_related("campaign")
    link = links.filter(key=key).first() if KEY.fullmatch(key) else None
    return link.campaign if link else None


def campaign_for_link(request: HttpRequest, slug: str) -> Campaign | None:
    """The campaign, if this browser followed its link and now asks only to read one of the open pages."""
    route = request.resolver_match
    if request.method not in ("GET", "HEAD") or route is None or route.view_name not in OPEN_ROUTES:
        return None
    campaign = opened_by(request.COOKIES.get(COOKIE, ""))
    return campaign if campaign and campaign.slug == slug else None
