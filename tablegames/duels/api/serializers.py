"""What the duel routes take and give."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from campaign.core.api.serializers import Serializer
from ledger.fields import Fields, Flag, Key, Text
from tablegames.guests import GuestFields
from tablegames.models.duels import Shadow

WHOSE = ["you", "opponent"]
FAIR_START = "L12, a house option: the second player is dealt two more cards."
_NUMBER, _TEXT, _FLAG = {"type": "integer"}, {"type": "string"}, {"type": "boolean"}


def _move(type: str, **fields: Any) -> dict[str, Any]:
    named = {"type": _TEXT | {"enum": [type]}, "step": _NUMBER, **fields}
    return {"type": "object", "properties": named, "required": list(named), "additionalProperties": False}


MOVE = {
    "oneOf": [
        _move("summon", card=_TEXT, sacrifices={"type": "array", "items": _NUMBER}),
        _move("idea", card=_TEXT, target={"anyOf": [_NUMBER | {"nullable": True}, _TEXT]}),
        _move("attack", attacker=_NUMBER, target=_NUMBER | {"nullable": True}, reckless=_FLAG),
        _move("shadow", negate=_FLAG),
        _move("end-turn"),
    ]
}


@extend_schema_field(MOVE)
class MoveField(s.JSONField):
    pass


class NewDuelFields(Fields):
    deck = Key(help_text="One of the four decks' keys, or the key of a deck of your own.")
    opponent = Key(help_text="A username, or `computer`.")
    opponent_deck = Key(required=False, allow_null=True, help_text="Else one of the four, drawn by lot.")
    fair_start = Flag(required=False, help_text=FAIR_START)


class NewChallengeFields(Fields):
    deck = Key()
    opponent = Key(
        required=False, allow_null=True, help_text="A username. Else it is for whoever has the link."
    )
    fair_start = Flag(required=False, help_text=FAIR_START)


class DeckBroughtFields(Fields):
    deck = Key(required=False)
    deck_list = Text(required=False, help_text="In place of `deck`: lines such as `3 Lion Squire`.")


class AcceptChallengeFields(DeckBroughtFields):
    token = Key(required=False, help_text="From the link, unless the challenge names you.")


class ChallengeGuestFields(GuestFields, DeckBroughtFields):
    pass


class DuelShadowFields(Fields):
    shadow = s.ChoiceField(Shadow.values)


class DuelEffect(Serializer):
    kind = s.CharField()
    amount = s.IntegerField()
    reach = s.CharField(allow_blank=True)


class DuelCard(Serializer):
    key = s.CharField()
    name = s.CharField()
    people = s.CharField(allow_blank=True)
    rank = s.IntegerField(help_text="0 for an Idea.")
    atk = s.IntegerField()
    hlt = s.IntegerField()
    effects = DuelEffect(many=True)
    text = s.CharField(allow_blank=True)


class DuelMinifigure(Serializer):
    id = s.IntegerField()
    card = DuelCard()
    atk = s.IntegerField()
    hlt = s.IntegerField()
    sharpened = s.IntegerField()
    rallied = s.IntegerField()
    attacked = s.BooleanField()


class DuelOpponent(Serializer):
    life = s.IntegerField()
    starting_life = s.IntegerField()
    hand_size = s.IntegerField()
    deck_size = s.IntegerField()
    field = DuelMinifigure(many=True)
    discard = DuelCard(many=True)


class DuelYou(DuelOpponent):
    hand = DuelCard(many=True)


class DuelAttack(Serializer):
    attacker = s.IntegerField()
    target = s.IntegerField()
    atk = s.IntegerField()


class DuelSummary(Serializer):
    id = s.IntegerField()
    against = s.CharField(allow_null=True, help_text="A username, or null for the computer.")
    deck = s.CharField(allow_blank=True, help_text="The name of your deck.")
    fair_start = s.BooleanField(help_text=FAIR_START)
    pending = s.BooleanField(help_text="The computer is thinking.")
    turn = s.IntegerField()
    to_move = s.ChoiceField(WHOSE, allow_null=True)
    winner = s.ChoiceField(WHOSE, allow_null=True)


class DuelState(DuelSummary):
    step = s.IntegerField(help_text="Moves made so far.")
    active = s.ChoiceField(WHOSE, help_text="Whose turn it is.")
    summoned = s.BooleanField()
    attacking = s.BooleanField()
    attack = DuelAttack(allow_null=True, help_text="An attack that waits for the answer to Shadow.")
    ending = s.ChoiceField(["life", "deck", "conceded"], allow_blank=True)
    you = DuelYou()
    opponent = DuelOpponent()
    moves = s.ListField(child=MoveField(), help_text="Every legal move.")
    shadow = s.ChoiceField(Shadow.values)
    seed = s.CharField(required=False, help_text="Only once the duel is over.")


class DuelEvent(Serializer):
    event = s.CharField()
    player = s.ChoiceField(WHOSE, help_text="Whom it befell.")
    card = s.CharField(required=False)
    id = s.IntegerField(required=False)
    amount = s.IntegerField(required=False)
    target = s.CharField(required=False, help_text="The card attacked; absent for a direct attack.")
    ending = s.CharField(required=False)


class DuelLogLine(Serializer):
    step = s.IntegerField()
    turn = s.IntegerField()
    player = s.ChoiceField(WHOSE)
    type = s.CharField(help_text="The move's type, or `concede`.")
    events = DuelEvent(many=True)
    at = s.DateTimeField()


class DuelStep(Fields):
    step = s.IntegerField(min_value=0, default=0, help_text="Moves made: 0 is the deal.")


class ChallengeState(Serializer):
    id = s.IntegerField()
    challenger = s.CharField()
    challenged = s.CharField(allow_null=True)
    fair_start = s.BooleanField(help_text=FAIR_START)
    duel = s.IntegerField(allow_null=True, help_text="Its id, once the challenge is accepted.")
    url = s.CharField(help_text="The page at which it is accepted.")
    token = s.CharField(allow_null=True, help_text="Null if the challenge names a player.")
