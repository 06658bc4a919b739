from django.urls import path

from campaign.core.views import battlefields, editing, factions
from campaign.core.views.home import home
from campaign.core.views.offensive import offensive
from campaign.core.views.setup import setup
from campaign.core.views.take_back import take_back

urlpatterns = [
    path("c/<slug:slug>/army/", factions.my_army, name="my-army"),
    path("c/<slug:slug>/factions/", factions.factions, name="factions"),
    path("c/<slug:slug>/factions/<str:key>/", factions.faction, name="faction"),
    path("c/<slug:slug>/factions/<str:key>/take-back/", take_back, name="take-back"),
    path("c/<slug:slug>/factions/<str:key>/take-back/<int:revision>/", take_back, name="take-back-to"),
    path("c/<slug:slug>/battlefields/", battlefields.battlefields, name="battlefields"),
    path("c/<slug:slug>/battlefields/<str:key>/", battlefields.battlefield, name="battlefield"),
    path("c/<slug:slug>/edit/<str:kind>/<str:key>/", editing.edit, name="edit"),
    path("", home, name="home"),
    path("c/<slug:slug>/setup/", setup, name="setup"),
    path("c/<slug:slug>/offensive/<str:key>/", offensive, name="offensive"),
]
