"""Now, in the API: whose move it is, and the ladder."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.serializers import FactionStanding, Serializer
from campaign.core.ranking import ranked
from campaign.core.standings import faction_figures, next_for_the_offensive, winner_told
from campaign.now.moves import Errand, errands
from ledger.api.views import CampaignView, operation
from ledger.models import Phase


class AwaitedMove(Serializer):
    kind = s.CharField()
    who = s.CharField()
    factions = s.ListField(child=s.CharField(), help_text="Empty for a host's move.")
    deed = s.CharField(help_text="It follows “waiting for … to”.")
    link = s.CharField(help_text="The page on which it is made.")


class LadderRung(FactionStanding):
    place = s.IntegerField(allow_null=True, help_text="Its team's, if it has one; null if it is not ranked.")


class NowState(Serializer):
    mine = AwaitedMove(many=True)
    theirs = AwaitedMove(many=True)
    ladder = LadderRung(many=True, help_text="As things stand, best first.")
    next_offensives = s.ListField(child=s.CharField(), help_text="If the next round began now.")
    verdict = s.CharField(allow_null=True, help_text="Who won, once the campaign has ended.")


def _move(errand: Errand) -> dict[str, Any]:
    task, keys = errand.task, [each.key for each in errand.factions]
    return {
        "kind": task.kind,
        "who": errand.who,
        "factions": keys,
        "deed": task.deed + task.by,
        "link": task.link,
    }


class NowView(CampaignView):
    @operation("get-now", NowState)
    def get(self, request: Request, slug: str) -> Response:
        """The caller's moves, those that they wait for, and the ladder."""
        books = self.books
        mine, theirs = errands(books)
        order = ranked(faction_figures(books), books.campaign.ranking)
        dealt = [] if books.campaign.phase == Phase.ENDED else next_for_the_offensive(books)
        return Response(
            {
                "mine": list(map(_move, mine)),
                "theirs": list(map(_move, theirs)),
                "ladder": [{"place": each.place, **each.figures} for each in order],
                "next_offensives": [each.key for each in dealt],
                "verdict": winner_told(books) or None,
            }
        )


urlpatterns = [path("now/", NowView.as_view(), name="api-now")]
