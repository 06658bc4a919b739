from django.urls import path

from campaign.stat_cards import views

urlpatterns = [
    path("c/<slug:slug>/factions/<str:key>/cards/new/", views.new_card, name="stat-card-new"),
    path("c/<slug:slug>/cards/<str:key>/", views.stat_card, name="stat-card"),
    path("c/<slug:slug>/cards/<str:key>/edit/", views.edit_card, name="stat-card-edit"),
]
