from django.urls import path

from campaign.gazette.views import latest_gazette, round_gazette

urlpatterns = [
    path("c/<slug:slug>/gazette/", latest_gazette, name="gazette"),
    path("c/<slug:slug>/gazette/<int:round>/", round_gazette, name="round-gazette"),
]
