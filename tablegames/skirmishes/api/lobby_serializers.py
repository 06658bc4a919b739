"""What the lobby's API routes take and answer with."""

from typing import Any

from rest_framework import serializers as s

from ledger.api.base import ErrorSerializer
from ledger.fields import ByKey, Fields, Flag, Key, Name, Whole
from tablegames.guests import GuestFields
from tablegames.skirmishes.lineups import BUDGET, COLOURS


class AnyObject(s.DictField):
    """Any JSON object. Its game checks it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(child=s.JSONField(allow_null=True), **options)


class LobbyTermsFields(Fields):
    name = Name(required=False)
    budget = Whole(most=int(BUDGET.most), required=False, allow_null=True, help_text="Null is no limit.")
    rules = AnyObject(required=False, help_text="House rules. Any that is left out takes its default.")


class NewSkirmishFields(LobbyTermsFields):
    game = Key()
    sides = Whole(2, len(COLOURS), required=False)


class LobbySideFields(Fields):
    name = Name(required=False, max_length=40)
    saved = Whole(1, 10**8 - 1, required=False, help_text="The id of one of your armies.")
    shared = Name(required=False, max_length=500, help_text="A shared army's link, or its token.")
    ready_made = Name(required=False, help_text="The name of a ready-made army.")
    controllers = ByKey(
        child=Key(),
        required=False,
        help_text="Players, as the lobby names them, by piece; it replaces the last.",
    )


class TakeSideFields(Fields):
    side = Key()
    token = Key(required=False, help_text="The last part of the link. One who already plays needs none.")


class SkirmishGuestFields(GuestFields):
    side = Key()


class StartSkirmishFields(Fields):
    overrule = Flag(required=False, help_text="Start though armies break limits, and log that.")
    expected_revision = Whole(most=10**8 - 1, required=False)


class TableGameState(s.Serializer[Any]):
    key = s.CharField()
    title = s.CharField()
    credit = s.CharField()
    currency = s.CharField()
    budgets = s.ListField(child=s.IntegerField())
    ready_made = s.ListField(child=s.CharField())
    rules = AnyObject(help_text="The default house rules.")


class SkirmishSummary(s.Serializer[Any]):
    id = s.IntegerField()
    game = s.CharField()
    name = s.CharField()
    stage = s.CharField(help_text="gathering, playing or over.")
    revision = s.IntegerField()
    moved_at = s.DateTimeField()


class LobbyPiece(s.Serializer[Any]):
    key = s.CharField()
    name = s.CharField()
    controller = s.CharField(allow_blank=True)


class LobbySide(s.Serializer[Any]):
    key = s.CharField()
    name = s.CharField()
    players = s.ListField(child=s.CharField(), help_text="Others' usernames are cut at the @.")
    army = s.CharField(allow_blank=True)
    cost = s.IntegerField()
    pieces = LobbyPiece(many=True)
    problems = ErrorSerializer(many=True)


class LobbyState(SkirmishSummary):
    host = s.CharField()
    budget = s.IntegerField(allow_null=True)
    rules = AnyObject()
    url = s.CharField(help_text="The link by which others join.")
    token = s.CharField()
    sides = LobbySide(many=True)
