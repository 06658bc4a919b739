"""A new campaign: the three ways, and the two that need no grid."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.core.saved_rules import NewCampaignFields, open_as_chosen
from campaign.starting.forms import FORM, opening_forms, read_opening
from campaign.starting.ready_made import ReadyMadeFields, ready_made, start_ready_made
from ledger.accounts import user_of
from ledger.fields import Fields
from ledger.models import Campaign, Phase
from ledger.views.once import create_once
from ledger.views.submitting import Attempt


def made_once(request: HttpRequest, make: Callable[[], Campaign]) -> HttpResponse:
    """Make the form's campaign, however often it is sent, and go to it."""
    return to_campaign(create_once(request, Campaign.objects.filter(members__user=user_of(request)), make))


def to_campaign(campaign: Campaign) -> HttpResponse:
    return redirect("setup", campaign.slug) if campaign.phase == Phase.SETUP else redirect(campaign)


def _start(
    request: HttpRequest,
    template: str,
    fields: type[Fields],
    start: Callable[[User, Mapping[str, Any]], Campaign],
) -> HttpResponse:
    user, attempt = user_of(request), Attempt()
    if request.method == "POST":
        attempt = Attempt(FORM, request.POST)
        with attempt:
            opening = read_opening(fields, request.POST)
            return made_once(request, lambda: start(user, opening))
    context = {
        **opening_forms(user, attempt, fields),
        "ready_made": list(ready_made().values()),
        "chosen": request.POST.get("campaign", next(iter(ready_made()))),
        "refusal": attempt.refusal,
    }
    return render(request, template, context, status=400 if attempt.refusal else 200)


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    return _start(request, "starting/new.html", NewCampaignFields, open_as_chosen)


@login_required
def pick_ready_made(request: HttpRequest) -> HttpResponse:
    return _start(request, "starting/ready_made.html", ReadyMadeFields, start_ready_made)
