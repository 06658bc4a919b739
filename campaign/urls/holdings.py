"""Factions, Battlefields, and development."""

from django.urls import path

from campaign.views import battlefields, develop, editing, factions

urlpatterns = [
    path("c/<slug:slug>/factions/", factions.factions, name="factions"),
    path("c/<slug:slug>/factions/<str:key>/", factions.faction, name="faction"),
    path("c/<slug:slug>/factions/<str:key>/develop/", develop.develop, name="develop"),
    path("c/<slug:slug>/factions/<str:key>/develop/<str:unit>/", develop.develop, name="develop-unit"),
    path("c/<slug:slug>/battlefields/", battlefields.battlefields, name="battlefields"),
    path("c/<slug:slug>/battlefields/<str:key>/", battlefields.battlefield, name="battlefield"),
    path("c/<slug:slug>/edit/<str:kind>/<str:key>/", editing.edit, name="edit"),
]
