from django.urls import path

from campaign.seasons.views import archive, names, season

urlpatterns = [
    path("c/<slug:slug>/desk/names/", names, name="names"),
    path("c/<slug:slug>/desk/archive/", archive, name="archive-campaign"),
    path("c/<slug:slug>/desk/season/", season, name="season"),
]
