from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from campaign.core.api.campaigns import CampaignsView, StateView
from campaign.core.api.commands import command_view
from campaign.imports.api import ImportView
from campaign.members.api.invites import JoinView
from campaign.sharing.api import PublicBattleView
from ledger.commands import COMMANDS

commands = [
    path(f"{type}/", command_view(command).as_view(), name=f"api-{type}")
    for type, command in sorted(COMMANDS.items())
]

in_campaign: list[URLPattern | URLResolver] = [
    path("", StateView.as_view(), name="api-campaign"),
    path("commands/", include(commands)),
    path("", include("battles.rolls.api")),
    path("", include("battles.stories.api.panels")),
    path("", include("battles.stories.api.photos")),
    path("", include("battles.stories.api.pictures")),
    path("", include("battles.stories.api.stories")),
    path("", include("battles.stories.api.unattached")),
    path("", include("campaign.army_lists.api")),
    path("", include("campaign.core.api.previews")),
    path("", include("campaign.core.api.tables")),
    path("", include("campaign.deals.api")),
    path("", include("campaign.exports.api")),
    path("", include("campaign.feed.api")),
    path("", include("campaign.gazette.api")),
    path("", include("campaign.history.api")),
    path("", include("campaign.history.subjects_api")),
    path("", include("campaign.maps.api")),
    path("", include("campaign.members.api.codes")),
    path("", include("campaign.members.api.handovers")),
    path("", include("campaign.members.api.invites")),
    path("", include("campaign.members.api.members")),
    path("", include("campaign.now.api")),
    path("", include("campaign.plans.api")),
    path("", include("campaign.plans.baskets.api")),
    path("", include("campaign.seasons.api")),
    path("", include("campaign.sharing.api")),
    path("", include("campaign.timetable.api")),
    path("", include("campaign.tonight.api")),
    path("", include("campaign.turns.api")),
    path("", include("campaign.what_if.api")),
]

urlpatterns = [
    path("campaigns/", CampaignsView.as_view(), name="api-campaigns"),
    path("campaigns/import/", ImportView.as_view(), name="api-import"),
    path("campaigns/<slug:slug>/", include(in_campaign)),
    path("join/", JoinView.as_view(), name="api-join"),
    path("public-battles/<str:key>/", PublicBattleView.as_view(), name="api-public-battle"),
    path("", include("campaign.notices.api")),
    path("", include("campaign.one_battle.api")),
    path("", include("campaign.starting.api")),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path(
        "docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api_docs.html"),
        name="api-docs",
    ),
]
