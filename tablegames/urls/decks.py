from django.urls import path

from tablegames.views import deck_builder, decks

urlpatterns = [
    path("cards/", decks.gallery, name="card-gallery"),
    path("decks/", decks.my_decks, name="decks"),
    path("decks/new/", deck_builder.new_deck, name="deck-new"),
    path("decks/sums/", deck_builder.sums, name="deck-sums"),
    path("decks/<slug:key>/", decks.deck, name="deck"),
    path("decks/<slug:key>/change/", deck_builder.change_deck, name="deck-change"),
    path("decks/<slug:key>/print/", decks.print_deck, name="deck-print"),
    path("decks/<slug:key>/delete/", decks.delete_deck, name="deck-delete"),
]
