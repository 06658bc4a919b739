from django.urls import include, path

urlpatterns = [
    path("", include("campaign.army_lists.urls")),
    path("", include("campaign.core.urls")),
    path("", include("campaign.development.urls")),
    path("", include("campaign.exports.urls")),
    path("", include("campaign.feed.urls")),
    path("", include("campaign.gazette.urls")),
    path("", include("campaign.gm.urls")),
    path("", include("campaign.history.urls")),
    path("", include("campaign.imports.urls")),
    path("", include("campaign.maps.urls")),
    path("", include("campaign.members.urls")),
    path("", include("campaign.notices.urls")),
    path("", include("campaign.now.urls")),
    path("", include("campaign.plans.urls")),
    path("", include("campaign.printing.urls")),
    path("", include("campaign.recording.urls")),
    path("", include("campaign.seasons.urls")),
    path("", include("campaign.stat_cards.urls")),
    path("", include("campaign.timetable.urls")),
    path("", include("campaign.what_if.urls")),
]
