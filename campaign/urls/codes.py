from django.urls import path

from campaign.views.codes import sign_in_codes, spectator_link

urlpatterns = [
    path("c/<slug:slug>/members/codes/", sign_in_codes, name="codes"),
    path("c/<slug:slug>/members/spectator-link/", spectator_link, name="spectator-link"),
]
