from django.urls import path

from campaign.views.home import home, new_campaign
from campaign.views.members import members
from campaign.views.offensive import offensive
from campaign.views.setup import setup
from campaign.views.war_room import war_room

urlpatterns = [
    path("", home, name="home"),
    path("new/", new_campaign, name="campaign-new"),
    path("c/<slug:slug>/", war_room, name="campaign"),
    path("c/<slug:slug>/setup/", setup, name="setup"),
    path("c/<slug:slug>/offensive/<str:key>/", offensive, name="offensive"),
    path("c/<slug:slug>/members/", members, name="members"),
]
