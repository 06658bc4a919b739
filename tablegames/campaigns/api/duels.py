"""E1 to E3: a battle's duel. Its cards are the two players' alone, through the duel's own routes."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.resolvers import is_being_fought
from battles.selectors import battle_keyed
from ledger.accounts import user_of
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.fields import Choice, Fields, Key, read
from ledger.snapshots import plain
from playbook.cards.campaign import SIDES
from playbook.names import public_name
from playbook.refusal import Refusal
from tablegames.campaigns import duel_proposals
from tablegames.campaigns.duel_terms import duel_result, proposal_of
from tablegames.duels.decks import deck_named
from tablegames.models import DuelPact


class OfferBattleDuel(Fields):
    deck = Key(help_text="One of the four, or the key of a deck of your own.")
    side = Choice(SIDES, required=False, help_text="Needed only if you could duel for either lead.")


class BattleDuel(s.Serializer[Any]):
    proposer = s.CharField(help_text="A username.")
    proposed_by = s.CharField(help_text="`attacker` or `defender`.")
    duel = s.IntegerField(allow_null=True, help_text="Its id, once the other lead has agreed.")
    winner = s.CharField(allow_null=True, help_text="`attacker` or `defender`.")
    result = s.DictField(
        allow_null=True, help_text="Fields for `report-result`, from its end until a report."
    )


class BattleDuelView(CampaignView):
    @operation("get-battle-duel", BattleDuel)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The duel that is proposed or agreed for this battle, and the result that it suggests."""
        if (proposal := proposal_of(self.books, battle_keyed(self.books, key))) is None:
            raise Refusal("not-found", "No duel is proposed for this battle.")
        return Response(_told(self.books, key, proposal))

    @operation("offer-battle-duel", BattleDuel, 201, request=OfferBattleDuel)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """E1: propose a duel, or agree to the other lead's proposal, which deals the cards."""
        given = read(OfferBattleDuel, request.data)
        deck = deck_named(user_of(request), given["deck"])
        proposal = duel_proposals.offer(self.books, key, deck, given.get("side"))
        return Response(_told(self.books, key, proposal), 201)

    @operation("drop-battle-duel")
    def delete(self, request: Request, slug: str, key: str) -> Response:
        """Take a proposal back, or turn it down."""
        duel_proposals.drop(self.books, key)
        return Response(status=204)


def _told(books: Books, key: str, proposal: DuelPact) -> dict[str, Any]:
    battle, winner = battle_keyed(books, key), proposal.duel.winner if proposal.duel else None
    return {
        "proposer": public_name(proposal.proposer.get_username()),
        "proposed_by": proposal.side,
        "duel": proposal.duel_id,
        "winner": None if winner is None else proposal.sides[winner],
        "result": plain(duel_result(books, battle, proposal)) if is_being_fought(battle) else None,
    }


urlpatterns = [
    path("campaigns/<slug:slug>/battles/<str:key>/duel/", BattleDuelView.as_view(), name="api-battle-duel")
]
