from django.urls import path

from ledger.ui.polling import pulse
from tablegames.duels.views import deck_builder, decks, duels
from tablegames.duels.views.card_table import duellists_only, replay, table
from tablegames.models import Challenge, Duel

urlpatterns = [
    path("duels/<int:id>/", table, name="duel"),
    path("duels/<int:id>/replay/", replay, name="duel-replay"),
    path("duels/<int:id>/pulse/", pulse(Duel, duellists_only), name="duel-pulse"),
    path("duels/", duels.my_duels, name="duels"),
    path("duels/new/", duels.new_duel, name="duel-new"),
    path("challenges/<int:id>/", duels.challenge_page, name="duel-challenge"),
    path("challenges/<int:id>/pulse/", pulse(Challenge, duels.signed_in), name="duel-challenge-pulse"),
    path("challenges/<int:id>/accept/<slug:token>/", duels.challenge_link, name="duel-challenge-link"),
    path("cards/", decks.gallery, name="card-gallery"),
    path("decks/", decks.my_decks, name="decks"),
    path("decks/new/", deck_builder.new_deck, name="deck-new"),
    path("decks/sums/", deck_builder.sums, name="deck-sums"),
    path("decks/<slug:key>/", decks.deck, name="deck"),
    path("decks/<slug:key>/change/", deck_builder.change_deck, name="deck-change"),
    path("decks/<slug:key>/print/", decks.print_deck, name="deck-print"),
    path("decks/<slug:key>/delete/", decks.delete_deck, name="deck-delete"),
]
