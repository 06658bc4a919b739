from django.urls import path

from campaign.views import printing

urlpatterns = [
    path("c/<slug:slug>/print/", printing.hub, name="print"),
    path("c/<slug:slug>/print/battlefields/", printing.battlefield_cards, name="print-battlefields"),
    path("c/<slug:slug>/print/heroes/", printing.hero_cards, name="print-heroes"),
    path("c/<slug:slug>/print/factions/", printing.faction_sheets, name="print-factions"),
    path("c/<slug:slug>/print/rosters/", printing.rosters, name="print-rosters"),
    path("c/<slug:slug>/print/yearbook/", printing.yearbook, name="print-yearbook"),
    path("c/<slug:slug>/print/battle/", printing.blank, name="print-blank"),
    path("c/<slug:slug>/print/battle/<str:key>/", printing.battle, name="print-battle"),
]
