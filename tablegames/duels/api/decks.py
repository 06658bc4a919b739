"""The card game's cards, and the decks that the caller can use."""

from collections.abc import Mapping
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api.serializers import Serializer
from ledger.accounts import user_of
from ledger.api.base import ErrorSerializer, error_body
from ledger.api.views import operation
from ledger.fields import Fields, read
from playbook.cards.catalogue import CARDS
from playbook.cards.decks import MOST_OF_A_KIND, advice, as_list, problems, read_deck
from tablegames.duels import decks
from tablegames.models import SavedDeck

COPIES = {"type": "integer", "minimum": 0, "maximum": MOST_OF_A_KIND}


@extend_schema_field(
    {"type": "object", "properties": dict.fromkeys(CARDS, COPIES), "additionalProperties": False}
)
class Copies(s.JSONField):
    pass


class CatalogueEffect(Serializer):
    kind = s.CharField()
    amount = s.IntegerField()
    reach = s.CharField(allow_blank=True)


class CatalogueCard(Serializer):
    key = s.CharField()
    name = s.CharField()
    people = s.CharField(allow_blank=True, help_text="Blank for an Idea that belongs to none.")
    rank = s.IntegerField(help_text="0 for an Idea.")
    atk = s.IntegerField()
    hlt = s.IntegerField()
    effects = CatalogueEffect(many=True)
    text = s.CharField(allow_blank=True)


class NewDeck(Serializer):
    name = s.CharField(max_length=80)
    cards = Copies(required=False, help_text="Copies, by each card's key.")


class CheckDeckFields(Fields):
    cards = Copies()


class CheckedDeck(Serializer):
    cards = Copies()
    size = s.IntegerField()
    problems = ErrorSerializer(many=True, help_text="Empty if it can be played.")
    advice = s.ListField(child=s.CharField())
    deck_list = s.CharField(allow_blank=True, help_text="As text, to send to a friend.")


class ListedDeck(CheckedDeck):
    key = s.CharField(help_text="What a duel takes as its `deck`.")
    name = s.CharField()
    own = s.BooleanField(help_text="False for the four ready-made decks.")


def _checked(cards: Mapping[str, int]) -> dict[str, Any]:
    return {
        "cards": cards,
        "size": sum(cards.values()),
        "problems": [error_body(problem) for problem in problems(cards)],
        "advice": advice(cards),
        "deck_list": as_list(cards),
    }


def _listed(deck: decks.NamedDeck) -> dict[str, Any]:
    return vars(deck) | {"own": deck.own} | _checked(deck.cards)


class CatalogueView(APIView):
    @operation("list-playing-cards", CatalogueCard(many=True))
    def get(self, request: Request) -> Response:
        """Every card of the card game."""
        return Response([card.face() for card in CARDS.values()])


class DecksView(APIView):
    @operation("list-decks", ListedDeck(many=True))
    def get(self, request: Request) -> Response:
        """The four ready-made decks, then your own, the latest saved first."""
        return Response([_listed(deck) for deck in decks.decks_of(user_of(request))])

    @operation("save-deck", ListedDeck, 201, request=NewDeck)
    def post(self, request: Request) -> Response:
        """Save a new deck. One of the wrong size is saved too, and `problems` says so."""
        return Response(_listed(decks.save_deck(SavedDeck(owner=user_of(request)), request.data)), 201)


class DeckCheckView(APIView):
    @operation("check-deck", CheckedDeck, request=CheckDeckFields)
    def post(self, request: Request) -> Response:
        """Add a deck up, and save nothing."""
        return Response(_checked(read_deck(read(CheckDeckFields, request.data)["cards"])))


class DeckView(APIView):
    @operation("get-deck", ListedDeck)
    def get(self, request: Request, key: str) -> Response:
        """A ready-made deck, or one of your own."""
        return Response(_listed(decks.any_deck(user_of(request), key)))

    @operation("change-deck", ListedDeck, request=NewDeck)
    def patch(self, request: Request, key: str) -> Response:
        """Replace the fields that are given. Duels begun with it are unchanged."""
        return Response(_listed(decks.save_deck(decks.own_deck(user_of(request), key), request.data)))

    @operation("delete-deck")
    def delete(self, request: Request, key: str) -> Response:
        """Duels begun with it are unchanged."""
        decks.own_deck(user_of(request), key).delete()
        return Response(status=204)


class DeckCopyView(APIView):
    @operation("copy-deck", ListedDeck, 201)
    def post(self, request: Request, key: str) -> Response:
        """Copy a ready-made deck, or one of your own."""
        return Response(_listed(decks.copy_deck(user_of(request), key)), 201)


urlpatterns = [
    path("cards/", CatalogueView.as_view(), name="api-playing-cards"),
    path("decks/", DecksView.as_view(), name="api-decks"),
    path("decks/check/", DeckCheckView.as_view(), name="api-deck-check"),
    path("decks/<slug:key>/", DeckView.as_view(), name="api-deck"),
    path("decks/<slug:key>/copy/", DeckCopyView.as_view(), name="api-deck-copy"),
]
