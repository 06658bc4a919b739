"""What the routes for playing a skirmish take and give."""

from typing import Any

from rest_framework import serializers as s

from campaign.core.api.serializers import Serializer
from ledger.fields import ByKey, Fields, Flag, Key, Whole
from playbook.names import public_name
from tablegames.models import LogLine


def _words(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


class SkirmishActor(Fields):
    side = Key()
    piece = Key(required=False, allow_null=True, help_text="Left out for what a whole side does.")


class SkirmishOrder(SkirmishActor):
    action = Key()
    answers = s.DictField(required=False, help_text="As the offer's `answers` describes.")
    overrule = Flag(required=False, help_text="T4: go ahead although the game forbids it.")


class SkirmishRevision(Fields):
    expected_revision = Whole(
        required=False, help_text="If the skirmish has moved on, the answer is `stale`."
    )


class SkirmishMove(SkirmishOrder, SkirmishRevision):
    dice = ByKey(
        child=Whole(), required=False, allow_null=True, help_text="By throw. Left out, they are rolled."
    )


class SkirmishTableSide(Serializer):
    key = s.CharField()
    name = s.CharField()
    conceded = s.BooleanField()


class SkirmishTablePiece(Serializer):
    key = s.CharField()
    name = s.CharField()
    side = s.CharField()
    kind = s.CharField()
    profile = s.DictField()
    hp = s.IntegerField()
    hp_left = s.IntegerField()
    fallen = s.BooleanField()
    aboard = s.CharField(allow_null=True)
    controller = s.CharField(allow_blank=True)
    status = _words()
    spent = s.BooleanField(help_text="It has done all that it may this turn.")


class SkirmishOwed(Serializer):
    side = s.CharField()
    action = s.CharField()


class SkirmishTable(Serializer):
    game = s.CharField()
    revision = s.IntegerField()
    round = s.IntegerField()
    turn = s.CharField(help_text="The side to move.")
    owed = SkirmishOwed(allow_null=True, help_text="A move that must be made before any other.")
    over = s.BooleanField()
    winner = s.CharField(allow_null=True)
    rules = s.DictField(help_text="The house rules.")
    sides = SkirmishTableSide(many=True)
    pieces = SkirmishTablePiece(many=True)
    notes = _words(help_text="What else is in play, such as fuses.")
    your_sides = _words(help_text="Those that the caller may act for.")


class SkirmishOffer(Serializer):
    action = s.CharField()
    name = s.CharField()
    rule = s.CharField()
    answers = s.DictField(help_text="The OpenAPI schema of what a move of this action takes now.")


class SkirmishOffers(Serializer):
    offers = SkirmishOffer(many=True)


class SkirmishOverruling(Serializer):
    code = s.CharField()
    rule = s.CharField()
    message = s.CharField()


class Labelled(Serializer):
    name = s.CharField()
    label = s.CharField()  # type: ignore[assignment]


class SkirmishThrow(Labelled):
    least = s.IntegerField()
    most = s.IntegerField()


class SkirmishCheck(Labelled):
    outcomes = s.DictField(child=s.FloatField())


class SkirmishFace(Labelled):
    face = s.IntegerField()


class SkirmishMoveOdds(Serializer):
    working = s.CharField(allow_blank=True)
    throws = SkirmishThrow(many=True)
    checks = SkirmishCheck(many=True)
    overruled = SkirmishOverruling(many=True)


class SkirmishHeadline(Serializer):
    words = s.CharField(help_text="Such as Kill or Miss.")
    about = s.CharField()
    best = s.BooleanField(help_text="The roll could have done no more.")


class SkirmishLogLine(Serializer):
    revision = s.IntegerField()
    round = s.IntegerField()
    action = s.CharField()
    user = s.SerializerMethodField()
    at = s.DateTimeField()
    summary = s.CharField()
    dice = SkirmishFace(many=True)
    rolled = s.BooleanField(help_text="The dice were rolled for the players.")
    headline = SkirmishHeadline(allow_null=True, help_text="What came of the roll, if there was one.")
    overruled = SkirmishOverruling(many=True)
    undone = s.BooleanField()

    def get_user(self, line: LogLine) -> str:
        return public_name(line.user.get_username())
