from django.urls import path

from campaign.views.handovers import handovers
from campaign.views.invites import invite, invites
from campaign.views.joining import join

urlpatterns = [
    path("c/<slug:slug>/members/invites/", invites, name="invites"),
    path("c/<slug:slug>/members/invites/<int:number>/", invite, name="invite"),
    path("c/<slug:slug>/members/handovers/", handovers, name="handovers"),
    path("join/<str:token>/", join, name="join"),
]
