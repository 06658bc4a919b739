"""Forum battles in the API. None of these is a command, since hosts, orders and panels outlast undo."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.commands.combat import CasualtyFields
from battles.selectors import battle_keyed
from battles.stories.api.panels import PanelledStory, ShownPanel, shown_story
from campaign.core.api.serializers import Serializer
from campaign.models.turns import Orders, Turn
from campaign.turns import drafts, orders, publishing, set_aside
from campaign.turns.dealing import number_of_next_turn
from campaign.turns.forum import ForumBattle, changing, forum_battle, forum_keyed
from campaign.turns.hosting import HostingFields, name_host
from campaign.turns.marks import MarkFields
from campaign.turns.reading import told
from campaign.turns.seals import seen
from ledger.access.caller import admit
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.fields import read


class BattleHosting(Serializer):
    host = s.CharField(allow_null=True, help_text="null while the battle needs a new one.")
    sealed = s.BooleanField()
    together = s.BooleanField()
    hours = s.IntegerField(allow_null=True)
    turn = s.IntegerField(allow_null=True, help_text="The open turn's number; null outside combat.")
    awaited = s.ListField(child=s.CharField(), help_text="The Factions whose orders the host lacks.")
    next_turns = s.DictField(child=s.IntegerField(), help_text="For each Faction, its first turn after that.")


class TurnOrders(Serializer):
    faction = s.CharField(source="faction.key")
    text = s.CharField(allow_null=True, help_text="null where it is sealed from the caller.")


class WholeOrders(Serializer):
    faction = s.CharField()
    turn = s.IntegerField(allow_null=True, help_text="For orders written ahead, as the table now stands.")
    sealed = s.BooleanField()
    text = s.CharField(allow_null=True, help_text="null where it is sealed from the caller.")
    photo = s.IntegerField(allow_null=True)
    marks = MarkFields(many=True)


class BattleTurn(Serializer):
    number = s.IntegerField(source="turn.number")
    factions = s.ListField(
        source="turn.factions", child=s.CharField(), help_text="Empty for the locals' turn."
    )
    deadline = s.DateTimeField(source="turn.deadline", allow_null=True)
    published = s.BooleanField(source="turn.is_published")
    orders = TurnOrders(many=True)
    panels = ShownPanel(many=True)


class TurnSetAside(BattleTurn):
    id = s.IntegerField(source="turn.pk")


class TurnDraft(Serializer):
    story = PanelledStory(allow_null=True, help_text="Change it by the routes of any story.")
    casualties = CasualtyFields(many=True)
    locals_lost = s.FloatField(allow_null=True)


def _hosting(forum: ForumBattle) -> Response:
    hosting, turn = forum.hosting, forum.open_turn
    following = {key: number_of_next_turn(forum, faction) for key, faction in forum.factions.items()}
    state = {
        **vars(hosting),
        "host": hosting.host_name if hosting.host_id else None,
        "turn": turn and turn.number,
        "awaited": forum.awaited(turn) if turn else [],
        "next_turns": {key: number for key, number in following.items() if number},
    }
    return Response(BattleHosting(state).data)


def _whole(forum: ForumBattle, given: Orders) -> dict[str, Any]:
    shown = seen(forum, given)
    faction, turn = shown.faction, forum.unpublished
    if given.turn_id:
        number: int | None = next(each.number for each in forum.turns if each.pk == given.turn_id)
    elif turn and faction.key in turn.owners and given.nth == forum.next_nth(faction):
        number = turn.number
    else:
        is_next = given.nth == forum.next_nth(faction) + bool(turn and faction.key in turn.owners)
        number = number_of_next_turn(forum, faction) if is_next else None
    return vars(shown) | {"faction": faction.key, "turn": number, "photo": shown.photo and shown.photo.pk}


def _draft(forum: ForumBattle) -> Response:
    draft, losses = drafts.draft_of(forum), forum.hosting.losses
    story = shown_story(forum.books, draft) if draft.pk else None
    return Response({"story": story, "casualties": [], "locals_lost": None} | losses)


class ForumView(CampaignView):
    """An answer may hold sealed orders or a draft, so no cache may keep it."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.headers["Cache-Control"] = "private, no-store"


class HostingView(ForumView):
    @operation("get-hosting", BattleHosting)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """Who hosts the battle, how, and whose orders are awaited."""
        return _hosting(forum_keyed(self.books, key))

    @operation("name-host", BattleHosting, request=HostingFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """GM: name or change the battle's host, until its result is reported."""
        return _hosting(name_host(self.books, key, request.data))


class TurnsView(ForumView):
    newest_by = "number"

    @operation("list-turns", BattleTurn(many=True))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The battle's turns, newest first, each with its orders and panels."""
        battle = battle_keyed(self.books, key)
        turns = self.page_of(Turn.objects.filter(battle=battle, series=battle.reopened_at))
        forum = forum_battle(self.books, battle)
        found = told(forum, turns) if forum else []
        return self.get_paginated_response(BattleTurn(found, many=True).data)


class GiveOrdersView(ForumView):
    @operation("give-orders", WholeOrders, request=orders.OrdersFields)
    def post(self, request: Request, slug: str, key: str, number: int) -> Response:
        """Write or rewrite one's Faction's orders, for the open turn or for its own next."""
        forum, given = orders.give_for_turn(self.books, key, number, request.data)
        return Response(WholeOrders(_whole(forum, given)).data)


class OrdersView(ForumView):
    @operation("list-orders", WholeOrders(many=True))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The battle's orders, newest first, with their drawings and with those written ahead."""
        forum = forum_keyed(self.books, key)
        found = [_whole(forum, each) for each in self.page_of(forum.all_orders)]
        return self.get_paginated_response(WholeOrders(found, many=True).data)


class PublishTurnView(ForumView):
    @operation("publish-turn", BattleTurn, request=publishing.PublishFields)
    def post(self, request: Request, slug: str, key: str, number: int) -> Response:
        """The host: publish the open turn with its casualties, all or nothing. That opens the next."""
        publishing.publish_given(self.books, key, number, request.data)
        forum = forum_keyed(Books(*admit(request.user, slug)), key)
        return Response(BattleTurn(told(forum, forum.turns[number - 1 : number])[0]).data)


class TurnDraftView(ForumView):
    @operation("get-turn-draft", TurnDraft)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The host: the draft of the open turn, which nobody else sees."""
        forum = forum_keyed(self.books, key, "forbidden")
        forum.require_host("see the draft of a turn")
        return _draft(forum)

    @operation("set-turn-draft", TurnDraft, request=drafts.LossesFields)
    def put(self, request: Request, slug: str, key: str) -> Response:
        """The host: replace the draft's casualties. Its story is begun, if it has none."""
        with changing(self.books) as books:
            forum = forum_keyed(books, key, "forbidden")
            forum.require_host("draft a turn")
            forum.require_open_turn()
            drafts.keep_losses(forum, read(drafts.LossesFields, request.data))
            drafts.draft_of(forum).save()
            return _draft(forum)


class SetAsideView(ForumView):
    @operation("list-turns-set-aside", TurnSetAside(many=True))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The host: the turns that a reopened muster set aside, newest first."""
        forum = forum_keyed(self.books, key, "forbidden")
        forum.require_host("read the turns that were set aside")
        found = told(forum, self.page_of(set_aside.set_aside(forum)))
        return self.get_paginated_response(TurnSetAside(found, many=True).data)


class ReuseView(ForumView):
    @operation("reuse-turn", TurnDraft)
    def post(self, request: Request, slug: str, key: str, id: int) -> Response:
        """The host: copy the panels of a turn that was set aside to the end of the draft."""
        set_aside.reuse(self.books, key, id)
        return _draft(forum_keyed(self.books, key))


urlpatterns = [
    path("battles/<str:key>/hosting/", HostingView.as_view(), name="api-hosting"),
    path("battles/<str:key>/orders/", OrdersView.as_view(), name="api-orders"),
    path("battles/<str:key>/turns/", TurnsView.as_view(), name="api-turns"),
    path("battles/<str:key>/turns/<int:number>/orders/", GiveOrdersView.as_view(), name="api-give-orders"),
    path("battles/<str:key>/turns/<int:number>/publish/", PublishTurnView.as_view(), name="api-publish-turn"),
    path("battles/<str:key>/turns/draft/", TurnDraftView.as_view(), name="api-turn-draft"),
    path("battles/<str:key>/turns/set-aside/", SetAsideView.as_view(), name="api-turns-set-aside"),
    path("battles/<str:key>/turns/set-aside/<int:id>/reuse/", ReuseView.as_view(), name="api-reuse-turn"),
]
