from django.urls import path

from campaign.development import views

urlpatterns = [
    path("c/<slug:slug>/factions/<str:key>/develop/", views.develop, name="develop"),
    path("c/<slug:slug>/factions/<str:key>/develop/<str:unit>/", views.develop, name="develop-unit"),
]
