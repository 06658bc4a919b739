"""The map."""

from django.urls import path

from campaign.views import maps

urlpatterns = [
    path("c/<slug:slug>/map/", maps.campaign_map, name="map"),
    path("c/<slug:slug>/map/picture.svg", maps.picture, name="map-picture"),
    path("c/<slug:slug>/map/background.jpg", maps.background, name="map-background"),
    path("c/<slug:slug>/map/arrange/", maps.arrange, name="arrange-map"),
]
