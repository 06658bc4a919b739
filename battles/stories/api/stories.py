"""Stories are no part of the game, so they have routes of their own and are not commands."""

from typing import Any, cast

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Battle, Story
from battles.selectors import battle_keyed
from battles.stories import writing
from battles.stories.markdown import story_html
from ledger.api.views import CampaignView, with_errors
from ledger.books import Books
from ledger.fields import Fields, Text, read
from playbook.refusal import Refusal


class BattleStory(s.Serializer[Any]):
    id = s.IntegerField()
    author = s.CharField(source="author_name")
    faction = s.CharField(source="faction.key", allow_null=True)
    text = s.CharField(help_text="Markdown.")
    html = s.SerializerMethodField()
    version = s.SerializerMethodField()

    def get_html(self, story: Story) -> str:
        return story_html(story.text)

    def get_version(self, story: Story) -> str:
        return writing.version_of(story.text)


class StoryFields(Fields):
    text = Text(allow_blank=False, help_text="Markdown.")
    version = Text(default="", help_text="Of the story that this replaces; `stale` if it has changed since.")


class StoriesView(CampaignView):
    @extend_schema("list-stories", responses=with_errors({200: BattleStory(many=True)}))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """A battle's stories, newest first."""
        stories = writing.stories_of(self.books).filter(battle=battle_keyed(self.books, key))
        return self.get_paginated_response(BattleStory(self.paginate_queryset(stories), many=True).data)

    @extend_schema("tell-story", request=StoryFields, responses=with_errors({200: BattleStory}))
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Write the caller's own story of a battle, or replace it."""
        writing.check_writer(self.books)
        given = read(StoryFields, request.data)
        with writing.writing(self.books) as books:
            battle = battle_keyed(books, key)
            if story := writing.tell(books, battle, writing.own_story(books, battle), **given):
                return Response(BattleStory(story).data)
        raise Refusal("stale", "This story was removed. Send it without a version to tell it again.")


class StoryView(CampaignView):
    @extend_schema("edit-story", request=StoryFields, responses=with_errors({200: BattleStory}))
    def put(self, request: Request, slug: str, number: int) -> Response:
        """Replace one's own story. A GM may replace any."""
        writing.check_writer(self.books)
        given = read(StoryFields, request.data)
        with writing.writing(self.books) as books:
            story = _story(books, number)
            return Response(BattleStory(writing.tell(books, cast(Battle, story.battle), story, **given)).data)

    @extend_schema("remove-story", responses=with_errors({204: None}))
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Remove one's own story. A GM may remove any."""
        with writing.writing(self.books) as books:
            story = _story(books, number)
            writing.tell(books, cast(Battle, story.battle), story, "", writing.version_of(story.text))
        return Response(status=204)


def _story(books: Books, number: int) -> Story:
    if story := writing.stories_of(books).filter(pk=number).first():
        return story
    raise Refusal("not-found", "There is no such story; it may have been removed.")


urlpatterns = [
    path("battles/<str:key>/stories/", StoriesView.as_view(), name="api-stories"),
    path("stories/<int:number>/", StoryView.as_view(), name="api-story"),
]
