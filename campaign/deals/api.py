"""The offers that the caller may see."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.commands.deals import TermsFields
from campaign.core.api.commands import IDEMPOTENCY
from campaign.core.api.serializers import Serializer
from campaign.deals.offers import ANSWERS, OfferFields, answer_offer, make_offer
from campaign.deals.reading import Shown, Status, offer_numbered, shown, visible_offers
from ledger.api.views import CampaignView, operation

PRIVATE = {"Cache-Control": "private, no-store"}


class OfferState(Serializer):
    id = s.IntegerField()
    faction = s.CharField()
    to = s.CharField()
    give = TermsFields()
    get = TermsFields()
    note = s.CharField(allow_blank=True)
    last_round = s.IntegerField(help_text="It lapses when this round ends.")
    status = s.CharField(help_text=f"One of {', '.join(Status.values)}.")
    revision = s.IntegerField(allow_null=True, help_text="Of its deal, once it is accepted.")


def _state(found: Shown) -> dict[str, Any]:
    offer = found.offer
    named = {
        "id": offer.pk,
        "faction": found.faction.key,
        "to": found.to.key,
        **offer.terms,
        "note": offer.note,
    }
    return named | {"last_round": offer.last_round, "status": found.status.value, "revision": offer.struck_at}


class OffersView(CampaignView):
    @operation("list-offers", OfferState(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The offers to and from your Factions, newest first. A GM sees them all."""
        page = shown(self.books, self.page_of(visible_offers(self.books)))
        answer = self.get_paginated_response(list(map(_state, page)))
        answer["Cache-Control"] = PRIVATE["Cache-Control"]
        return answer

    @operation("make-offer", OfferState, 201, request=OfferFields, parameters=[IDEMPOTENCY])
    def post(self, request: Request, slug: str) -> Response:
        """X1: offer another Faction a deal. It reserves nothing, and lapses after the next round."""
        offer = make_offer(self.books, request.data, request.headers.get("Idempotency-Key", ""))
        return Response(_state(shown(self.books, [offer])[0]), 201, headers=PRIVATE)


class OfferView(CampaignView):
    @operation("get-offer", OfferState)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """One offer."""
        return Response(_state(offer_numbered(self.books, number)), headers=PRIVATE)


def answer_view(deed: str) -> type[CampaignView]:
    whose = "that made it" if deed == "withdraw" else "that it was made to"

    class AnswerView(CampaignView):
        @operation(
            f"{deed}-offer",
            OfferState,
            description=f"{deed.title()} an offer, for the Faction {whose}. A repeat does nothing.",
        )
        def post(self, request: Request, slug: str, number: int) -> Response:
            return Response(_state(answer_offer(self.books, number, deed)[0]), headers=PRIVATE)

    return AnswerView


urlpatterns = [
    path("offers/", OffersView.as_view(), name="api-deal-offers"),
    path("offers/<int:number>/", OfferView.as_view(), name="api-deal-offer"),
    *(
        path(f"offers/<int:number>/{deed}/", answer_view(deed).as_view(), name=f"api-{deed}-offer")
        for deed in ANSWERS
    ),
]
