"""The page that makes a campaign from a JSON export."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.imports.uploads import import_upload
from ledger.models import Campaign
from ledger.views.once import created_before, remember
from playbook.refusal import Refusal, invalid


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            if (sent := request.FILES.get("file")) is None:
                raise invalid("Choose the JSON export to import.", "file")
            user = cast(User, request.user)
            mine = Campaign.objects.filter(members__user=user)
            campaign = created_before(request, mine) or remember(request, import_upload(user, sent))
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, f"{campaign} was imported. Add its players on the Members page.")
            return redirect(campaign)
    context = {"refusal": refusal, "megabytes": settings.IMPORT_LIMIT // 2**20}
    return render(request, "imports/import.html", context, status=refusal.status if refusal else 200)
