"""The stories and photos of undone battles, and attaching them again."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.selectors import battle_keyed
from battles.stories import unattached
from battles.stories.api.photos import AlbumPhoto
from battles.stories.writing import writing
from factions.models import Battlefield
from ledger.api.views import CampaignView, operation
from ledger.fields import Fields, Key, Several, Whole, read
from ledger.views.pages import row_or_404
from playbook.refusal import invalid

MOST_AT_ONCE = 200


class UnattachedStory(s.Serializer[Any]):
    id = s.IntegerField()
    kind = s.CharField()
    title = s.CharField()
    author = s.CharField(source="author_name")
    published_at = s.DateTimeField(allow_null=True, help_text="Null for one's own draft.")
    text = s.CharField()


class UnattachedPhoto(AlbumPhoto):
    battle = battlefield = None  # type: ignore[assignment]


class PickedFields(Fields):
    stories = Several(child=Whole(most=10**8), max_length=MOST_AT_ONCE, required=False)
    photos = Several(child=Whole(most=10**8), max_length=MOST_AT_ONCE, required=False)


class AttachFields(PickedFields):
    battle = Key(required=False)
    battlefield = Key(required=False, help_text="In place of `battle`, for photos only.")


class UnattachedStoriesView(CampaignView):
    @operation("list-unattached-stories", UnattachedStory(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """One's own stories whose battle was undone or called off. A GM gets all that are published."""
        stories = unattached.attachable_stories(self.books).prefetch_related("panels")
        return self.paged(stories, UnattachedStory)


class UnattachedPhotosView(CampaignView):
    @operation("list-unattached-photos", UnattachedPhoto(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """One's own photos whose subject was undone or called off. A GM gets everybody's."""
        return self.paged(unattached.unattached_photos(self.books), UnattachedPhoto)


class AttachView(CampaignView):
    @operation("attach", request=AttachFields)
    def post(self, request: Request, slug: str) -> Response:
        """Attach stories, each with its photos, and other photos: all of them, or none."""
        with writing(self.books) as books:
            given = read(AttachFields, request.data)
            if ("battle" in given) == ("battlefield" in given):
                raise invalid("Name either the battle or the Battlefield to attach them to.", "battle")
            picked = unattached.picked(books, given.get("stories", []), given.get("photos", []))
            if "battle" in given:
                unattached.attach(books, battle_keyed(books, given["battle"]), *picked)
            else:
                unattached.attach(books, row_or_404(books, Battlefield, given["battlefield"]), *picked)
        return Response(status=204)


class RemoveView(CampaignView):
    @operation("remove-unattached", request=PickedFields)
    def post(self, request: Request, slug: str) -> Response:
        """Remove unattached stories, each with its photos, and other photos, for good."""
        with writing(self.books) as books:
            given = read(PickedFields, request.data)
            unattached.remove(*unattached.picked(books, given.get("stories", []), given.get("photos", [])))
        return Response(status=204)


urlpatterns = [
    path("unattached/stories/", UnattachedStoriesView.as_view(), name="api-unattached-stories"),
    path("unattached/photos/", UnattachedPhotosView.as_view(), name="api-unattached-photos"),
    path("unattached/attach/", AttachView.as_view(), name="api-attach"),
    path("unattached/remove/", RemoveView.as_view(), name="api-remove-unattached"),
]
