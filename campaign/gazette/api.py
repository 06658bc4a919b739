"""The gazette, in the API."""

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.commands import IDEMPOTENCY
from campaign.core.api.serializers import Serializer
from campaign.exports.writers import bbcode
from campaign.exports.writers.chat_posts import as_posts
from campaign.gazette import sharing
from campaign.gazette.edition import edition_of, latest_round
from ledger.api.views import CampaignView, operation


class GazetteEdition(Serializer):
    round = s.IntegerField()
    over = s.BooleanField(help_text="False while its round goes on.")
    headline = s.CharField()
    battles = s.ListField(child=s.CharField(), help_text="The keys of those that it reports.")
    changes = s.ListField(child=s.CharField(), help_text="What changed on the map.")
    fixtures = s.ListField(child=s.CharField())
    bbcode = s.ListField(child=s.CharField(), help_text="The whole edition, as posts for a forum.")
    chat = s.ListField(child=s.CharField(), help_text="The same, as posts for a chat.")


class GazettePosted(Serializer):
    summary = s.CharField()


class EditionsView(CampaignView):
    def answer(self, round: int) -> Response:
        edition = edition_of(self.books, round)
        passed_on = sharing.passed_on(self.request, self.books, edition)
        told = {name: getattr(edition, name) for name in ("round", "over", "headline", "changes", "fixtures")}
        posts = {"bbcode": list(bbcode.parts(passed_on)), "chat": as_posts(passed_on)}
        return Response({**told, "battles": [battle.key for battle, _ in edition.reports], **posts})


class LatestView(EditionsView):
    @operation("get-latest-gazette", GazetteEdition)
    def get(self, request: Request, slug: str) -> Response:
        """The gazette of the last round that has news."""
        return self.answer(latest_round(self.books))


class EditionView(EditionsView):
    @operation("get-gazette", GazetteEdition)
    def get(self, request: Request, slug: str, round: int) -> Response:
        """One round's gazette."""
        return self.answer(round)


class PostView(CampaignView):
    @operation("post-gazette", GazettePosted, 202, parameters=[IDEMPOTENCY])
    def post(self, request: Request, slug: str, round: int) -> Response:
        """GM: post a round's gazette to the campaign's chat."""
        edition, once = edition_of(self.books, round), request.headers.get("Idempotency-Key", "")
        return Response({"summary": sharing.post_to_chat(request, self.books, edition, once)}, 202)


urlpatterns = [
    path("gazette/", LatestView.as_view(), name="api-latest-gazette"),
    path("gazette/<int:round>/", EditionView.as_view(), name="api-gazette"),
    path("gazette/<int:round>/chat/", PostView.as_view(), name="api-post-gazette"),
]
