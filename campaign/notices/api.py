"""The caller's inbox, and a campaign's chat."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api.serializers import Serializer
from campaign.notices import choices
from campaign.notices.chat import LONGEST_ADDRESS, allowed_services
from ledger.accounts import user_of
from ledger.api.views import CampaignView, PagedView, operation
from ledger.commands import require_gm
from ledger.fields import Fields, Flag, Text, Whole, read


@extend_schema_serializer(component_name="NoticeShape")
class NoticeSerializer(Serializer):
    id = s.IntegerField()
    campaign = s.CharField(source="campaign.slug", allow_null=True)
    text = s.CharField()
    link = s.CharField(allow_blank=True)
    at = s.DateTimeField()
    read = s.BooleanField()


@extend_schema_serializer(component_name="InboxShape")
class InboxSerializer(Serializer):
    unread = s.IntegerField()
    email = s.BooleanField()


class MarkReadFields(Fields):
    read_to = Whole(most=10**15, help_text="Mark the notices up to this id as read.")


class UnreadCount(Serializer):
    unread = s.IntegerField()


class InboxFields(Fields):
    email = Flag(required=False, help_text="Whether notices come by email too.")
    read_to = Whole(most=10**15, required=False, help_text="Mark the notices up to this id as read.")


@extend_schema_serializer(component_name="ChatPostShape")
class ChatPostSerializer(Serializer):
    text = s.CharField()
    at = s.DateTimeField()
    state = s.ChoiceField(["waiting", "retrying", "sent", "given-up"])


@extend_schema_serializer(component_name="FailureShape")
class FailureSerializer(Serializer):
    channel = s.ChoiceField(["chat", "email"])
    member = s.CharField(source="user.username", allow_null=True)
    error = s.CharField()
    state = s.ChoiceField(["retrying", "given-up"])


@extend_schema_serializer(component_name="ChatShape")
class ChatSerializer(Serializer):
    service = s.CharField(allow_null=True)
    allowed = s.ListField(child=s.CharField())
    posts = ChatPostSerializer(many=True)
    failures = FailureSerializer(many=True)


class ChatFields(Fields):
    address = Text(max_length=LONGEST_ADDRESS, allow_blank=False, help_text="It is never shown again.")


class NoticesView(PagedView):
    @operation("list-notices", NoticeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your notices, newest first."""
        return self.paged(choices.inbox_of(request.user), NoticeSerializer)


class InboxView(APIView):
    @operation("get-inbox", InboxSerializer)
    def get(self, request: Request) -> Response:
        """How many notices are unread, and whether they come by email too."""
        unread = choices.unread_of(request.user).count()
        return Response({"unread": unread, "email": choices.wants_email(user_of(request))})

    @operation("change-inbox", InboxSerializer, request=InboxFields)
    def post(self, request: Request) -> Response:
        """Mark notices as read, or choose email."""
        given = read(InboxFields, request.data)
        if "email" in given:
            choices.choose_email(user_of(request), given["email"])
        if "read_to" in given:
            choices.unread_of(request.user).filter(pk__lte=given["read_to"]).update(read=True)
        return self.get(request)


class CampaignNoticesView(CampaignView):
    @operation("list-campaign-notices", NoticeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Your notices from this campaign, newest first. A guest may read these."""
        return self.paged(choices.inbox_of(request.user, self.books.campaign), NoticeSerializer)


class CampaignInboxView(CampaignView):
    @operation("get-campaign-inbox", UnreadCount)
    def get(self, request: Request, slug: str) -> Response:
        """How many of your notices from this campaign are unread."""
        return Response({"unread": choices.unread_of(request.user, self.books.campaign).count()})

    @operation("read-campaign-inbox", UnreadCount, request=MarkReadFields)
    def post(self, request: Request, slug: str) -> Response:
        """Mark your notices from this campaign as read."""
        last = read(MarkReadFields, request.data)["read_to"]
        choices.unread_of(request.user, self.books.campaign).filter(pk__lte=last).update(read=True)
        return self.get(request, slug)


class ChannelsView(CampaignView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_gm(self.books, "choose the campaign’s chat")

    def answer(self, status: int = 200) -> Response:
        campaign = self.books.campaign
        chat = choices.chat_of(campaign)
        body = {
            "service": chat.service if chat else None,
            "allowed": allowed_services(),
            "posts": choices.recent_posts(campaign),
            "failures": choices.failures(campaign),
        }
        return Response(ChatSerializer(body).data, status)


class ChatView(ChannelsView):
    @operation("get-chat", ChatSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """GM: the campaign's chat, its latest posts, and the channels that are failing."""
        return self.answer()

    @operation("connect-chat", ChatSerializer, request=ChatFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: connect a chat, in place of any other."""
        choices.connect(self.books.campaign, **read(ChatFields, request.data))
        return self.answer()

    @operation("disconnect-chat", ChatSerializer)
    def delete(self, request: Request, slug: str) -> Response:
        """GM: disconnect the chat, and drop what was waiting for it."""
        choices.disconnect(self.books.campaign)
        return self.answer()


class ChatTestView(ChannelsView):
    @operation("test-chat", ChatSerializer, 202)
    def post(self, request: Request, slug: str) -> Response:
        """GM: queue a test message."""
        choices.send_test(request, self.books.campaign)
        return self.answer(202)


class RetryView(ChannelsView):
    @operation("retry-notices", ChatSerializer, 202)
    def post(self, request: Request, slug: str) -> Response:
        """GM: try the campaign's failed posts and emails again now."""
        choices.retry(request, self.books.campaign)
        return self.answer(202)


urlpatterns = [
    path("notices/", NoticesView.as_view(), name="api-notices"),
    path("inbox/", InboxView.as_view(), name="api-inbox"),
    path("campaigns/<slug:slug>/notices/", CampaignNoticesView.as_view(), name="api-campaign-notices"),
    path("campaigns/<slug:slug>/inbox/", CampaignInboxView.as_view(), name="api-campaign-inbox"),
    path("campaigns/<slug:slug>/chat/", ChatView.as_view(), name="api-chat"),
    path("campaigns/<slug:slug>/chat/test/", ChatTestView.as_view(), name="api-chat-test"),
    path("campaigns/<slug:slug>/chat/retry/", RetryView.as_view(), name="api-chat-retry"),
]
