"""Handovers and stand-ins."""

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import serializers
from campaign.members.handovers import DEEDS, HandoverFields
from ledger.api.views import CampaignView, operation
from ledger.fields import read

ABOUT = {
    "hand-over": "A GM, or the Faction's own player: give the Faction to another member for good.",
    "stand-in": "A GM, or the Faction's own player: let another member play it too, until that is ended.",
    "end-stand-in": "A GM, the Faction's own player, or the stand-in: end the standing in.",
}


class SeatingAnswer(serializers.Serializer):
    summary = s.CharField()


def _view(deed: str) -> type[CampaignView]:
    class HandoverView(CampaignView):
        @operation(deed, SeatingAnswer, description=ABOUT[deed], request=HandoverFields)
        def post(self, request: Request, slug: str) -> Response:
            return Response({"summary": DEEDS[deed](self.books, **read(HandoverFields, request.data))})

    return HandoverView


urlpatterns = [path(f"seats/{deed}/", _view(deed).as_view(), name=f"api-{deed}") for deed in DEEDS]
