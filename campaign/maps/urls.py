from django.urls import path

from campaign.maps import views

urlpatterns = [
    path("c/<slug:slug>/map/", views.campaign_map, name="map"),
    path("c/<slug:slug>/map/picture.svg", views.picture_page, name="map-picture"),
    path("c/<slug:slug>/map/background.jpg", views.background_page, name="map-background"),
    path("c/<slug:slug>/map/arrange/", views.arrange, name="arrange-map"),
]
