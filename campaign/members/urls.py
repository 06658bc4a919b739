from django.urls import path

from campaign.members.views.codes import sign_in_codes, spectator_link
from campaign.members.views.handovers import handovers
from campaign.members.views.invites import invite, invites
from campaign.members.views.joining import join, welcome
from campaign.members.views.members import members

urlpatterns = [
    path("c/<slug:slug>/members/codes/", sign_in_codes, name="codes"),
    path("c/<slug:slug>/members/spectator-link/", spectator_link, name="spectator-link"),
    path("c/<slug:slug>/members/invites/", invites, name="invites"),
    path("c/<slug:slug>/members/invites/<int:number>/", invite, name="invite"),
    path("c/<slug:slug>/members/handovers/", handovers, name="handovers"),
    path("join/<str:token>/", join, name="join"),
    path("c/<slug:slug>/welcome/", welcome, name="welcome"),
    path("c/<slug:slug>/members/", members, name="members"),
]
