from django.urls import path

from campaign.what_if.views import field_a_unit, what_if

urlpatterns = [
    path("c/<slug:slug>/factions/<str:key>/what-if/", what_if, name="what-if"),
    path("c/<slug:slug>/factions/<str:key>/what-if/unit/", field_a_unit, name="field-a-unit"),
]
