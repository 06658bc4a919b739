"""Filters that know their choices. Django's own would read a whole history to find them."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Max
from django.http import HttpRequest

from ledger.admin.scope import campaigns_within_reach, chosen_campaign
from ledger.models import Member
from playbook.names import by_name, public_name

LATEST_ROUNDS = 20


def offering(field: str, choices: Callable[[HttpRequest], Iterable[Any]]) -> tuple[str, Any]:
    """A `list_filter` with given choices. A value that is not offered can still be put in the address."""

    class Offering(admin.AllValuesFieldListFilter):
        def __init__(self, column: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
            super().__init__(column, request, *args, **kwargs)
            self.lookup_choices: Any = list(choices(request))

    return field, Offering


def _campaigns(request: HttpRequest) -> Any:
    campaigns, chosen = campaigns_within_reach(request), chosen_campaign(request)
    return campaigns.filter(pk=chosen) if chosen else campaigns


def _latest_rounds(request: HttpRequest) -> range:
    latest = _campaigns(request).aggregate(latest=Max("round"))["latest"] or 0
    return range(latest, -1, -1)[:LATEST_ROUNDS]


def _members(request: HttpRequest) -> Iterable[str]:
    members = Member.objects.filter(campaign__in=_campaigns(request))
    return by_name(
        {public_name(name) for name in members.values_list("user__username", flat=True).distinct()}
    )


BY_ROUND = offering("round", _latest_rounds)
BY_ACTOR = offering("actor", _members)
