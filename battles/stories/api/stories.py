"""Stories are no part of the game, so they have routes of their own and are not commands."""

from typing import Any, cast

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Battle, Panel, Story, StoryKind
from battles.selectors import battle_keyed
from battles.stories import writing
from battles.stories.markdown import story_html
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.fields import Fields, Text, read
from playbook.refusal import Refusal


class BattleStory(s.Serializer[Any]):
    id = s.IntegerField()
    author = s.CharField(source="author_name")
    faction = s.CharField(source="faction.key", allow_null=True)
    text = s.CharField(help_text="Markdown: all that it says outside its photos' captions.")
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
    @operation("list-stories", BattleStory(many=True))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The members' stories of a battle that have words, newest first."""
        stories = _worded(self.books).filter(battle=battle_keyed(self.books, key)).prefetch_related("panels")
        return self.paged(stories, BattleStory)

    @operation("tell-story", BattleStory, request=StoryFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Write the caller's own story of a battle, or replace its words."""
        writing.check_writer(self.books)
        given = read(StoryFields, request.data)
        with writing.writing(self.books) as books:
            battle = battle_keyed(books, key)
            story = writing.tell(books, battle, writing.own_story(books, battle), **given)
            if story and story.text:
                return Response(BattleStory(story).data)
        raise Refusal("stale", "This story was removed. Send it without a version to tell it again.")


class StoryView(CampaignView):
    @operation("edit-story", BattleStory, request=StoryFields)
    def put(self, request: Request, slug: str, number: int) -> Response:
        """Replace the words of one's own story. A GM may replace any."""
        writing.check_writer(self.books)
        given = read(StoryFields, request.data)
        with writing.writing(self.books) as books:
            story = _story(books, number)
            return Response(BattleStory(writing.tell(books, cast(Battle, story.battle), story, **given)).data)

    @operation("remove-story")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Remove one's own story, but for its photos. A GM may remove any."""
        with writing.writing(self.books) as books:
            story = _story(books, number)
            writing.tell(books, cast(Battle, story.battle), story, "", writing.version_of(story.text))
        return Response(status=204)


def _worded(books: Books) -> QuerySet[Story]:
    has_words = Exists(Panel.objects.filter(story=OuterRef("pk"), photo=None))
    accounts = Story.objects.filter(campaign=books.campaign.pk, battle__void=False, kind=StoryKind.ACCOUNT)
    return accounts.filter(has_words).select_related("faction")


def _story(books: Books, number: int) -> Story:
    if story := _worded(books).filter(pk=number).first():
        return story
    raise writing.no_such_story()


urlpatterns = [
    path("battles/<str:key>/stories/", StoriesView.as_view(), name="api-stories"),
    path("stories/<int:number>/", StoryView.as_view(), name="api-story"),
]
