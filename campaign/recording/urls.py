from django.urls import path

from campaign.recording.views import record_battle

urlpatterns = [
    path("c/<slug:slug>/record/", record_battle, name="record"),
]
