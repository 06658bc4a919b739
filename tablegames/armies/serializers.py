"""What the armies' routes take and give, for the OpenAPI document. The games' own asks do the checking."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from campaign.core.api.serializers import Serializer
from ledger.api.base import ErrorSerializer
from playbook.skirmish.armies import MOST_LINES, MOST_OF_A_KIND
from tablegames.armies.saving import BUDGET
from tablegames.games import games


@extend_schema_field({"type": "object", "additionalProperties": {}})
class Answered(s.JSONField):
    pass


class ArmyLine(Serializer):
    name = s.CharField(max_length=80)
    kind = s.CharField(help_text="One of the game's kinds.")
    count = s.IntegerField(min_value=1, max_value=MOST_OF_A_KIND, default=1)
    profile = Answered(required=False, help_text="As the kind's `profile` schema says.")


class ArmyChanges(Serializer):
    name = s.CharField(max_length=80)
    budget = s.IntegerField(min_value=0, max_value=int(BUDGET.most), allow_null=True, required=False)
    lines = s.ListField(child=ArmyLine(), max_length=MOST_LINES, required=False)
    rules = Answered(required=False, help_text="House rules, where they differ from the defaults.")


class NewArmy(ArmyChanges):
    game = s.ChoiceField(list(games()))


class CardStat(Serializer):
    label = s.CharField()  # type: ignore[assignment]
    value = s.CharField(allow_blank=True)
    studs = s.IntegerField()
    colour = s.CharField(allow_blank=True)


class CostedLine(ArmyLine):
    cost = s.IntegerField(help_text="Of one piece.")
    hit_points = s.IntegerField()
    stats = CardStat(many=True)


class CheckedArmy(Serializer):
    game = s.CharField()
    name = s.CharField()
    budget = s.IntegerField(allow_null=True)
    rules = Answered()
    lines = s.ListField(child=ArmyLine(), help_text="As they can be sent back.")
    cards = s.ListField(child=CostedLine(), help_text="One for each line.")
    cost = s.IntegerField()
    problems = ErrorSerializer(many=True, help_text="Each limit that it breaks.")


class SavedArmy(CheckedArmy):
    id = s.IntegerField()
    link = s.CharField(allow_null=True, help_text="Null unless it is shared.")
    saved_at = s.DateTimeField()


class NewOwnCard(Serializer):
    game = s.ChoiceField(list(games()))
    slot = s.CharField(default="", allow_blank=True, help_text="Blank for a piece; else a list in a profile.")
    face = Answered(help_text="A line, or one row of that list.")


class SavedOwnCard(NewOwnCard):
    id = s.IntegerField()
    name = s.CharField()


class PieceKind(Serializer):
    key = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    profile = Answered(help_text="A schema of what a line of this kind may say.")


class GamePieces(Serializer):
    currency = s.CharField()
    budgets = s.ListField(child=s.IntegerField())
    kinds = PieceKind(many=True)
    starters = ArmyLine(many=True)
    armies = s.DictField(child=s.ListField(child=ArmyLine()), help_text="Ready-made, by name.")
