from django.urls import path

from campaign.printing import views

urlpatterns = [
    path("c/<slug:slug>/print/", views.hub, name="print"),
    path("c/<slug:slug>/print/battlefields/", views.battlefield_cards, name="print-battlefields"),
    path("c/<slug:slug>/print/heroes/", views.hero_cards, name="print-heroes"),
    path("c/<slug:slug>/print/cards/", views.stat_cards, name="print-cards"),
    path("c/<slug:slug>/print/factions/", views.faction_sheets, name="print-factions"),
    path("c/<slug:slug>/print/rosters/", views.rosters, name="print-rosters"),
    path("c/<slug:slug>/print/yearbook/", views.yearbook, name="print-yearbook"),
    path("c/<slug:slug>/print/battle/", views.blank, name="print-blank"),
    path("c/<slug:slug>/print/battle/<str:key>/", views.battle, name="print-battle"),
]
