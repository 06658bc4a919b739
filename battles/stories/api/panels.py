"""A battle's strip, and the panels of one story or draft."""

import json
from typing import Any
from urllib.parse import urlencode

from django.urls import path
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Story, StoryKind
from battles.selectors import battle_keyed
from battles.stories import panels, strips, writing
from battles.stories.api.photos import UPLOAD, UploadView
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.fields import Fields, Several, Text, Whole, read
from playbook.refusal import Refusal, invalid

PER_PAGE = 50


class PanelFields(Fields):
    text = Text(default="", help_text="A photo's caption, as plain text; with no photo, Markdown.")
    photo = Whole(most=10**8, required=False, allow_null=True, help_text="The id of one's own photo.")


class PanelsFields(Fields):
    panels = Several(child=PanelFields(), max_length=panels.MOST_PANELS)
    version = Text(help_text="Of the panels that these replace; `stale` if they have changed since.")


class ShownPanel(s.Serializer[Any]):
    text = s.CharField()
    photo = s.IntegerField(source="photo_id", allow_null=True)


class StripPanel(ShownPanel):
    story = s.IntegerField(source="story_id")
    kind = s.CharField(source="story.kind")
    title = s.CharField(source="story.title")
    author = s.CharField(source="story.author_name")


class StripPage(s.Serializer[Any]):
    next = s.CharField(allow_null=True)
    results = StripPanel(many=True)


class PanelledStory(s.Serializer[Any]):
    id = s.IntegerField(source="story.pk")
    kind = s.CharField(source="story.kind")
    title = s.CharField(source="story.title")
    author = s.CharField(source="story.author_name")
    published_at = s.DateTimeField(source="story.published_at", allow_null=True)
    panels = ShownPanel(many=True)
    version = s.CharField()


def shown_story(books: Books, story: Story) -> Any:
    run = strips.panels_of(books, [story])[story.pk]
    version = writing.version_of(json.dumps([[each.text, each.photo_id] for each in run]))
    return PanelledStory({"story": story, "panels": run, "version": version}).data


class StripView(CampaignView):
    pagination_class = None  # type: ignore[assignment]

    @operation(
        "list-panels",
        StripPage,
        parameters=[OpenApiParameter("from", description="A story's id, or `latest`.")],
    )
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The panels of a battle's stories and turns, in reading order."""
        battle = battle_keyed(self.books, key)
        run = strips.run_of(self.books, battle, request.query_params.get("from", ""), PER_PAGE)
        onward = request.build_absolute_uri(f"?{urlencode({'from': run.onward})}") if run.onward else None
        return Response(StripPage({"next": onward, "results": run.panels}).data)


class DraftView(CampaignView):
    @operation("begin-draft", PanelledStory)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """The caller's draft of a story of this battle. It is begun if there is none."""
        with writing.writing(self.books) as books:
            draft = panels.own_draft(books, StoryKind.ACCOUNT, battle_keyed(books, key))
            draft.save()
            return Response(shown_story(books, draft))


class PanelsView(CampaignView):
    @operation("get-panels", PanelledStory)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """A story, a turn or one's own draft, with its panels."""
        return Response(shown_story(self.books, writing.story_numbered(self.books, number)))

    @operation("set-panels", PanelledStory, request=PanelsFields)
    def put(self, request: Request, slug: str, number: int) -> Response:
        """Reorder, caption and add to the panels of one's own. A photo that is left out is removed."""
        with writing.writing(self.books) as books:
            story = writing.story_to_correct(books, number)
            given = read(PanelsFields, request.data)
            if given["version"] != shown_story(books, story)["version"]:
                message = "These panels were changed since you read them. Read them again."
                raise Refusal("stale", message, field="version")
            if not (given["panels"] or story.is_draft):
                raise invalid("What is published needs at least one panel.", "panels")
            panels.write_panels(books, story, given["panels"])
            return Response(shown_story(books, story))

    @operation("remove-panels")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Remove one's own draft or story, with its photos. A GM may remove any story."""
        with writing.writing(self.books) as books:
            story = writing.story_to_correct(books, number)
            panels.check_removable(story)
            panels.discard(story)
        return Response(status=204)


class PanelPhotosView(UploadView):
    @operation("add-panel-photos", PanelledStory, 201, request=UPLOAD)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Add a panel for each photo, at the end of one's own story or draft. A repeat is kept once."""
        writing.check_writer(self.books)
        prepared, caption = self.uploads(request)
        with writing.writing(self.books) as books:
            story = writing.story_to_correct(books, number)
            panels.add_photo_panels(books, story, prepared, caption)
            return Response(shown_story(books, story), 201)


class PublishView(CampaignView):
    @operation("publish-story", PanelledStory)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Publish one's draft of a story. It joins the end of any that one has published of that battle."""
        with writing.writing(self.books) as books:
            story = writing.story_to_correct(books, number)
            if story.kind != StoryKind.ACCOUNT or story.battle is None:
                raise invalid(f"This is a {story.kind}, which is published by a route of its own.")
            told = writing.publish_account(books, story.battle, story) if story.is_draft else story
            return Response(shown_story(books, told))


urlpatterns = [
    path("battles/<str:key>/panels/", StripView.as_view(), name="api-strip"),
    path("battles/<str:key>/stories/draft/", DraftView.as_view(), name="api-story-draft"),
    path("stories/<int:number>/panels/", PanelsView.as_view(), name="api-panels"),
    path("stories/<int:number>/photos/", PanelPhotosView.as_view(), name="api-panel-photos"),
    path("stories/<int:number>/publish/", PublishView.as_view(), name="api-publish-story"),
]
