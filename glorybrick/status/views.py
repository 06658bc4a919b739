"""The survey as a page and as an API route, for site administrators alone."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api.serializers import Serializer
from glorybrick.backup.daily import kept_backups
from glorybrick.status.survey import MOST_LISTED, survey
from ledger.api.views import AnyAccept, operation
from playbook.refusal import Refusal

ONLY_ADMINISTRATORS = "Only a site administrator can see the site's status."


@login_required
@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied(ONLY_ADMINISTRATORS)
    return render(request, "status.html", {"survey": survey(), "backup_folder": settings.BACKUP_DIR})


@login_required
@require_safe
@never_cache
def last_backup(request: HttpRequest) -> FileResponse:
    return _backup_file(request)


def _backup_file(request: HttpRequest) -> FileResponse:
    # It holds every session, so whoever has it can act as anybody.
    if not (request.user.is_staff and request.user.is_superuser):
        raise PermissionDenied("Only a site administrator who is a superuser can download a backup.")
    if not (backups := kept_backups()):
        raise Http404
    return FileResponse(backups[0].path.open("rb"), as_attachment=True)


class BrokerStatus(Serializer):
    state = s.ChoiceField(["none", "up", "down"])
    queued = s.IntegerField(allow_null=True, help_text="Tasks that no worker has taken yet.")
    workers = s.ListField(child=s.CharField(), help_text="Those that answered within a second.")


class OverdueWork(Serializer):
    slug = s.CharField()
    name = s.CharField()
    what = s.ChoiceField(["work", "deadline"])
    since = s.DateTimeField()


class OutboxStatus(Serializer):
    waiting = s.IntegerField()
    retrying = s.IntegerField()
    late = s.IntegerField(help_text="Of those two, how many were due over five minutes ago.")
    sent = s.IntegerField(help_text="In the last seven days.")
    given_up = s.IntegerField(help_text="In the last seven days.")


class LastBackup(Serializer):
    made_at = s.DateTimeField()
    bytes = s.IntegerField()


class SiteStatus(Serializer):
    problems = s.ListField(child=s.CharField(), help_text="Empty when all is well.")
    version = s.CharField()
    at = s.DateTimeField()
    database = s.CharField()
    sends_email = s.BooleanField()
    broker = BrokerStatus()
    overdue_count = s.IntegerField(help_text="Campaigns with anything overdue.")
    overdue = OverdueWork(many=True, help_text=f"The oldest {MOST_LISTED}.")
    outbox = OutboxStatus()
    last_backup = LastBackup(allow_null=True, help_text="The latest daily backup.")


class StatusView(APIView):
    @operation("get-status", SiteStatus)
    def get(self, request: Request) -> Response:
        """The broker, the workers, overdue work, the outbox and the last backup. For site administrators."""
        if not request.user.is_staff:
            raise Refusal("forbidden", ONLY_ADMINISTRATORS)
        return Response(SiteStatus(survey()).data)


class BackupView(AnyAccept):
    @operation("get-last-backup", {(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """The latest daily backup. For a site administrator who is a superuser."""
        answer = _backup_file(request)
        answer["Cache-Control"] = "private, no-store"
        return answer
