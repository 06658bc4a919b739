from django.urls import path

from campaign.history.views import charts, heroes, log, statements, subjects

urlpatterns = [
    path("c/<slug:slug>/standings/", charts.standings, name="standings"),
    path("c/<slug:slug>/history/", log.history, name="history"),
    path("c/<slug:slug>/history/standings/<int:round>/", subjects.round_standings, name="round-standings"),
    path("c/<slug:slug>/factions/<str:key>/statement/<str:figure>/", statements.statement, name="statement"),
    path("c/<slug:slug>/heroes/<str:key>/", heroes.hero_page, name="saga"),
    path("c/<slug:slug>/battlefields/<str:key>/owners/", subjects.owners, name="owners"),
    path("c/<slug:slug>/battlefields/<str:key>/battles/", subjects.battles_at, name="battles-at"),
]
