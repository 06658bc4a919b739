"""Importing an army list."""

from django.urls import path

from campaign.views.army_lists import army_list

urlpatterns = [path("c/<slug:slug>/factions/<str:key>/list/", army_list, name="army-list")]
