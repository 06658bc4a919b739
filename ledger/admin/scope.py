"""Whose campaigns the admin shows: all of them to a site administrator, and their own to a GM."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from ledger.access.caller import Caller
from ledger.books import Books
from ledger.models import Campaign, Member, Role
from ledger.name_lookups import Natural
from playbook.names import told_apart


def is_administrator(request: HttpRequest) -> bool:
    return bool(request.user.is_active and request.user.is_staff)


def own_campaigns(request: HttpRequest) -> list[int]:
    """The ids of those where the user is a GM, read once for each request."""
    user = request.user
    if not isinstance(user, User) or not user.is_active:
        return []
    if "gm_of" not in vars(request):
        seats = Member.objects.filter(user=user, role=Role.GM)
        vars(request)["gm_of"] = list(seats.values_list("campaign_id", flat=True))
    return list(vars(request)["gm_of"])


def may_enter(request: HttpRequest) -> bool:
    return is_administrator(request) or bool(own_campaigns(request))


def within_reach(request: HttpRequest, rows: QuerySet[Any], path: str = "campaign") -> QuerySet[Any]:
    """`path` leads from a row to its campaign."""
    return rows if is_administrator(request) else rows.filter(**{f"{path}__in": own_campaigns(request)})


def campaigns_within_reach(request: HttpRequest) -> QuerySet[Campaign]:
    return within_reach(request, Campaign.objects.order_by("archived", Natural("name"), "pk"), "pk")


def books_as_gm(request: HttpRequest, campaign_id: int) -> Books:
    """Books with a GM's powers. A site administrator acts as a GM under their own name, member or not."""
    campaign = campaigns_within_reach(request).get(pk=campaign_id)
    user = request.user if isinstance(request.user, User) else None
    return Books(campaign, Caller(user, Role.GM, campaign.members.filter(user=user).first()))


def chosen_campaign(request: HttpRequest) -> int | None:
    """The campaign that a list is narrowed to, or the only one that there is to see."""
    campaigns, chosen = campaigns_within_reach(request), request.GET.get("campaign__id__exact", "")
    if chosen.isdecimal() and len(chosen) < 10:
        campaigns = campaigns.filter(pk=chosen)
    found = list(campaigns.values_list("pk", flat=True)[:2])
    return found[0] if len(found) == 1 else None


class CampaignFilter(admin.RelatedFieldListFilter):
    """A filter by campaign. Django's own would offer every campaign on the site."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        return told_apart(campaigns_within_reach(request).values_list("pk", "name"))

    def has_output(self) -> bool:
        return True


class RowFilter(admin.RelatedFieldListFilter):
    """A filter by a Faction or a Battlefield, once a campaign is chosen."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        rows = field.related_model.objects.filter(campaign_id=chosen_campaign(request))
        return told_apart(rows.order_by(Natural("name"), "pk").values_list("pk", "name"))


BY_CAMPAIGN = ("campaign", CampaignFilter)
