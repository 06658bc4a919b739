from django.urls import path

from campaign.army_lists.views import army_list

urlpatterns = [
    path("c/<slug:slug>/factions/<str:key>/list/", army_list, name="army-list"),
]
