"""The log, and the history of each subject."""

from django.urls import path

from campaign.views import log, pasts, statements

urlpatterns = [
    path("c/<slug:slug>/history/", log.history, name="history"),
    path("c/<slug:slug>/history/standings/<int:round>/", pasts.round_standings, name="round-standings"),
    path("c/<slug:slug>/factions/<str:key>/statement/<str:figure>/", statements.statement, name="statement"),
    path("c/<slug:slug>/heroes/<str:key>/", pasts.saga, name="saga"),
    path("c/<slug:slug>/battlefields/<str:key>/owners/", pasts.owners, name="owners"),
    path("c/<slug:slug>/battlefields/<str:key>/battles/", pasts.battles_at, name="battles-at"),
]
