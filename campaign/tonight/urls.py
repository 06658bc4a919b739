from django.urls import path

from campaign.tonight.paper import print_tonight
from campaign.tonight.television import television
from campaign.tonight.views import tonight

urlpatterns = [
    path("c/<slug:slug>/desk/", tonight, name="settings"),
    path("c/<slug:slug>/tv/", television, name="television"),
    path("c/<slug:slug>/print/tonight/", print_tonight, name="print-tonight"),
]
