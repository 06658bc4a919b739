from django.http import HttpRequest, JsonResponse
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from campaign.api import campaigns, exports, history, importing
from campaign.api.codes import routes as code_routes
from campaign.api.commands import command_view
from campaign.api.handovers import routes as handover_routes
from campaign.api.invites import JoinView
from campaign.api.invites import routes as invite_routes
from campaign.api.notices import routes as notice_routes
from campaign.api.photos import routes as photo_routes
from campaign.api.plans import routes as plan_routes
from campaign.api.rosters import RosterPreviewView
from campaign.api.seasons import ArchiveView, RenameView, SeasonsView
from campaign.api.stories import routes as story_routes
from campaign.api.timetable import routes as timetable_routes
from ledger.commands import COMMANDS


@csrf_exempt
def no_route(request: HttpRequest) -> JsonResponse:
    hint = "See /api/v1/docs/." if request.path.endswith("/") else "Routes end with a slash."
    return JsonResponse(
        {"code": "not-found", "message": f"There is no such route or command. {hint}"}, status=404
    )


commands = [
    path(f"{type}/", command_view(command).as_view(), name=f"api-{type}")
    for type, command in sorted(COMMANDS.items())
]

in_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.StateView.as_view(), name="api-campaign"),
    path("commands/", include(commands)),
    path("archive/", ArchiveView.as_view(), name="api-archive"),
    path("name/", RenameView.as_view(), name="api-name"),
    path("seasons/", SeasonsView.as_view(), name="api-seasons"),
    path("members/", campaigns.MembersView.as_view(), name="api-members"),
    path("battles/", history.BattlesView.as_view(), name="api-battles"),
    path("battles/<str:key>/", history.BattleView.as_view(), name="api-battle"),
    path("rosters/preview/", RosterPreviewView.as_view(), name="api-roster-preview"),
    *story_routes,
    *photo_routes,
    *timetable_routes,
    *invite_routes,
    *handover_routes,
    *plan_routes,
    *code_routes,
    path("history/", history.HistoryView.as_view(), name="api-history"),
    path("export/", exports.ExportView.as_view(), name="api-export"),
    path("standings/", history.StandingsView.as_view(), name="api-standings"),
]

urlpatterns = [
    path("campaigns/", campaigns.CampaignsView.as_view(), name="api-campaigns"),
    path("campaigns/import/", importing.ImportView.as_view(), name="api-import"),
    path("campaigns/<slug:slug>/", include(in_campaign)),
    path("join/", JoinView.as_view(), name="api-join"),
    *notice_routes,
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path(
        "docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api_docs.html"),
        name="api-docs",
    ),
    re_path("", no_route, name="api-no-route"),
]
