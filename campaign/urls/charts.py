"""The standings and their charts."""

from django.urls import path

from campaign.views import charts

urlpatterns = [path("c/<slug:slug>/standings/", charts.standings, name="standings")]
