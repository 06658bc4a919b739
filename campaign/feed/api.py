"""The feed, posts and comments. None is part of the game, so none is a command."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.urls import path
from django.utils.http import urlencode
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import OF_NO_BATTLE, Comment, Story
from battles.stories.api.panels import PanelledStory, ShownPanel, shown_story
from battles.stories.writing import check_writer, story_to_correct, writing
from battles.verdict import verdict
from campaign.feed.reading import Item, feed_from, item_of, sign
from campaign.feed.voices import faction_keyed
from campaign.posts import comments, hiding
from campaign.posts.pace import pace_comment, pace_post
from campaign.posts.writing import post_in_hand, posts_of, publish_post, set_pinned, write_post
from ledger import gateway
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Fields, Flag, Key, Text, read
from ledger.views.once import create_once_under
from playbook.refusal import invalid

Made = TypeVar("Made", bound=Model)
ONCE = OpenApiParameter(
    "Idempotency-Key", location="header", description="With the same key and body, a repeat gets the first."
)
FROM = OpenApiParameter("from", description="As in `next`.")


class VoiceFields(Fields):
    faction = Key(required=False, allow_null=True, help_text="With none, it is in the caller's own name.")
    announcement = Flag(default=False, help_text="GM only: it is pinned, and sent as a notice and to chat.")


class PostFields(VoiceFields):
    text = Text(allow_blank=False, help_text="Markdown.")


class HiddenFields(Fields):
    hidden = Flag()


class StoryMarkFields(Fields):
    hidden = Flag(required=False)
    pinned = Flag(required=False)


class FeedSettings(Fields):
    comments = Flag(help_text="Whether members can add comments.")


class ShownComment(s.Serializer[Any]):
    id = s.IntegerField()
    story = s.IntegerField(source="story_id")
    author = s.CharField(source="author_name")
    faction = s.CharField(source="faction.key", allow_null=True)
    text = s.CharField()
    at = s.DateTimeField(source="written_at")
    hidden = s.BooleanField()


class FeedItem(s.Serializer[Any]):
    kind = s.CharField(help_text="`post`, `announcement`, `turn`, `account`, `battle` or `gazette`.")
    at = s.DateTimeField()
    round = s.IntegerField()
    battle = s.CharField(source="battle.key", allow_null=True)
    title = s.SerializerMethodField(help_text="A battle's is its headline.")
    id = s.IntegerField(
        source="story.pk", allow_null=True, help_text="Null but for a story, as are the next five."
    )
    author = s.CharField(source="story.author_name", allow_null=True)
    faction = s.CharField(source="story.faction.key", allow_null=True)
    pinned = s.BooleanField(source="story.pinned", allow_null=True)
    hidden = s.BooleanField(source="story.hidden", allow_null=True)
    comments = s.IntegerField(source="story.comment_count", allow_null=True)
    panels = ShownPanel(many=True)
    more = s.BooleanField(help_text="Whether the story has more panels than these.")

    def get_title(self, item: Item) -> str:
        if item.story:
            return item.story.title
        return verdict(item.battle).headline if item.battle else f"The gazette of round {item.round}"


class FeedPage(s.Serializer[Any]):
    next = s.CharField(allow_null=True)
    results = FeedItem(many=True)


def _once(request: Request, rows: QuerySet[Made], create: Callable[[], Made], given: dict[str, Any]) -> Made:
    once = request.headers.get("Idempotency-Key", "")
    sent = ascii((request.user.pk, request.path, once, given))
    return create_once_under(once and hashlib.sha256(sent.encode()).hexdigest(), rows, create)


def _voice(books: Books, given: dict[str, Any]) -> dict[str, Any]:
    return {"faction": faction_keyed(books, given.get("faction")), "announcement": given["announcement"]}


def _shown(books: Books, comment: Comment) -> Any:
    sign(books, [comment])
    return ShownComment(comment).data


class FeedPageView(CampaignView):
    pagination_class = None  # type: ignore[assignment]

    def page(self, request: Request, *, hidden: bool) -> Response:
        feed = feed_from(self.books, request.query_params.get("from", ""), hidden=hidden)
        onward = request.build_absolute_uri(f"?{urlencode({'from': feed.onward})}") if feed.onward else None
        return Response(FeedPage({"next": onward, "results": feed.items}).data)


class FeedView(FeedPageView):
    @operation("list-feed", FeedPage, parameters=[FROM])
    def get(self, request: Request, slug: str) -> Response:
        """What is pinned, and then posts, turns, stories, battles and gazettes, newest first."""
        return self.page(request, hidden=False)


class HiddenView(FeedPageView):
    @operation("list-hidden-stories", FeedPage, parameters=[FROM])
    def get(self, request: Request, slug: str) -> Response:
        """GM only: the stories that are hidden, newest first."""
        require_gm(self.books, "list what is hidden")
        return self.page(request, hidden=True)


class SettingsView(CampaignView):
    @operation("get-feed-settings", FeedSettings)
    def get(self, request: Request, slug: str) -> Response:
        """Whether comments are on."""
        return Response({"comments": not self.books.campaign.comments_off})

    @operation("set-feed-settings", FeedSettings, request=FeedSettings)
    def put(self, request: Request, slug: str) -> Response:
        """GM only: turn comments on or off."""
        require_gm(self.books, "turn comments on or off")
        given = read(FeedSettings, request.data)
        hiding.allow_comments(self.books, given["comments"])
        return Response(given)


class PostsView(CampaignView):
    @operation("write-post", FeedItem, 201, parameters=[ONCE], request=PostFields)
    def post(self, request: Request, slug: str) -> Response:
        """Publish a post or an announcement in words."""
        with writing(self.books) as books:
            given = read(PostFields, request.data)

            def post() -> Story:
                pace_post(request, books)
                return write_post(books, given["text"], **_voice(books, given))

            return Response(FeedItem(item_of(books, _once(request, posts_of(books), post, given))).data, 201)


class PostDraftView(CampaignView):
    @operation("begin-post", PanelledStory)
    def post(self, request: Request, slug: str) -> Response:
        """The caller's draft of a post, for a story's routes to fill. It is begun if there is none."""
        with writing(self.books) as books:
            draft = post_in_hand(books)
            draft.save()
            return Response(shown_story(books, draft))


class PublishPostView(CampaignView):
    @operation("publish-post", FeedItem, request=VoiceFields)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Publish one's draft of a post. A repeat changes nothing."""
        with writing(self.books) as books:
            story, given = story_to_correct(books, number), read(VoiceFields, request.data)
            if story.kind not in OF_NO_BATTLE:
                raise invalid(f"This is a battle’s {story.noun}, which is published by a route of its own.")
            if story.is_draft:
                pace_post(request, books)
                publish_post(books, story, **_voice(books, given))
            return Response(FeedItem(item_of(books, story)).data)


class ItemView(CampaignView):
    @operation("get-feed-story", FeedItem)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """A post, an announcement, a turn or a battle's story."""
        return Response(FeedItem(item_of(self.books, hiding.published_story(self.books, number))).data)

    @operation("mark-story", FeedItem, request=StoryMarkFields)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """GM only: hide any of those or show it again; pin or unpin an announcement."""
        require_gm(self.books, "hide or pin a story")
        given = read(StoryMarkFields, request.data)
        with gateway.locked(self.books.campaign.pk, self.books.caller):  # both, or neither
            if "hidden" in given:
                hiding.hide_story(self.books, number, given["hidden"])
            if "pinned" in given:
                with writing(self.books) as books:
                    set_pinned(books, hiding.published_story(books, number), given["pinned"])
        return self.get(request, slug, number)


class CommentListView(CampaignView):
    def listed(self, found: QuerySet[Comment]) -> Response:
        some = self.page_of(found)
        sign(self.books, some)
        return self.get_paginated_response(ShownComment(some, many=True).data)


class ThreadView(CommentListView):
    @operation("list-comments", ShownComment(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """A story's comments, newest first."""
        story = hiding.published_story(self.books, number)
        return self.listed(comments.readable(self.books).filter(story=story))

    @operation("add-comment", ShownComment, 201, parameters=[ONCE], request=comments.CommentFields)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Comment on a story of any kind. Every member can read it."""
        check_writer(self.books)
        given = read(comments.CommentFields, request.data)
        with writing(self.books) as books:

            def add() -> Comment:
                pace_comment(request, books)
                return comments.add_comment(books, number, given["text"])

            return Response(_shown(books, _once(request, Comment.everything.all(), add, given)), 201)


class AllCommentsView(CommentListView):
    @operation("list-all-comments", ShownComment(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """GM only: every comment of the campaign, newest first."""
        require_gm(self.books, "look after the comments")
        return self.listed(comments.readable(self.books))


class CommentView(CampaignView):
    @operation("hide-comment", ShownComment, request=HiddenFields)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """GM only: hide a comment, or show it again."""
        require_gm(self.books, "hide a comment, or show it again")
        hidden = read(HiddenFields, request.data)["hidden"]
        return Response(_shown(self.books, comments.hide_comment(self.books, number, hidden)))

    @operation("remove-comment")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Remove one's own comment. A GM may remove any."""
        comments.remove_comment(self.books, number)
        return Response(status=204)


urlpatterns = [
    path("feed/", FeedView.as_view(), name="api-feed"),
    path("feed/hidden/", HiddenView.as_view(), name="api-feed-hidden"),
    path("feed/settings/", SettingsView.as_view(), name="api-feed-settings"),
    path("feed/stories/<int:number>/", ItemView.as_view(), name="api-feed-story"),
    path("posts/", PostsView.as_view(), name="api-posts"),
    path("posts/draft/", PostDraftView.as_view(), name="api-post-draft"),
    path("posts/<int:number>/publish/", PublishPostView.as_view(), name="api-publish-post"),
    path("stories/<int:number>/comments/", ThreadView.as_view(), name="api-thread"),
    path("comments/", AllCommentsView.as_view(), name="api-comments"),
    path("comments/<int:number>/", CommentView.as_view(), name="api-comment"),
]
