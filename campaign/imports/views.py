"""The page that makes a campaign from an export, and what its script asks about progress."""

from datetime import timedelta
from typing import IO, Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.imports.uploads import import_upload
from campaign.models import Import
from ledger.accounts import user_of
from ledger.models import Campaign
from ledger.views.once import created_before, remember
from playbook.refusal import Refusal, invalid

# How long the page tells of a failure, for somebody who left it meanwhile.
LATELY = timedelta(hours=12)


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    refusal, by_script = None, request.headers.get("Accept") == "application/json"
    if request.method == "POST":
        try:
            if (sent := request.FILES.get("file")) is None:
                raise invalid("Choose the export to import.", "file")
            user, file = user_of(request), cast(IO[bytes], sent)
            mine = Campaign.objects.filter(members__user=user)
            campaign = created_before(request, mine) or remember(request, import_upload(user, file))
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, f"{campaign} was imported. Add its players on the Members page.")
            if campaign.paused_at:
                messages.info(request, "Its deadlines are paused. Start them again when the players are in.")
            done = {"state": Import.State.DONE, "url": campaign.get_absolute_url()}
            return JsonResponse(done) if by_script else redirect(campaign)
    latest, status = _latest(request), refusal.status if refusal else 200
    if refusal and by_script:
        return JsonResponse({"id": latest and latest.pk, "message": refusal.message}, status=status)
    context = {
        "refusal": refusal,
        "latest": latest,
        "lately": latest and latest.moved_at > timezone.now() - LATELY,
        "megabytes": settings.IMPORT_LIMIT // 2**20,
        "gigabytes": settings.ZIP_IMPORT_LIMIT // 2**30,
    }
    return render(request, "imports/import.html", context, status=status)


@login_required
@require_safe
@never_cache
def import_progress(request: HttpRequest) -> HttpResponse:
    """How the user's latest import stands."""
    told: dict[str, Any] = {}
    if latest := _latest(request):
        told = {"id": latest.pk, "state": latest.state, "percent": latest.percent, "message": latest.message}
        if latest.state == Import.State.DONE and latest.campaign:
            told["url"] = latest.campaign.get_absolute_url()
    return JsonResponse(told)


def _latest(request: HttpRequest) -> Import | None:
    return Import.objects.filter(user=user_of(request)).select_related("campaign").order_by("pk").last()
