"""What the API answers with, described for the OpenAPI document."""

from typing import Any

from rest_framework import serializers as s

from battles.models import BattlePhase, Kind, Side
from campaign.commands.ranking import RANKINGS
from campaign.commands.settings import SettingsFields
from factions.models import Status
from ledger.models import Phase, Role


def _keys() -> s.ListField:
    return s.ListField(child=s.CharField())


def _key_or_null() -> s.CharField:
    return s.CharField(allow_null=True)


class Serializer(s.Serializer[Any]):
    pass


class NamedSerializer(Serializer):
    key = s.CharField()
    name = s.CharField()
    notes = s.CharField(allow_blank=True)


class FactionState(NamedSerializer):
    colour = s.CharField()
    crest_shape = s.CharField()
    emblem = s.CharField()
    status = s.ChoiceField(Status.values)
    budget = s.FloatField()
    glory = s.IntegerField()
    sacrifice = s.IntegerField()
    alert = s.IntegerField()
    npc = s.BooleanField(help_text="Whether it is the GM's to play.")
    absent = s.BooleanField(help_text="Until this round ends.")
    headquarters = _key_or_null()
    capacity_left = s.FloatField()
    counters = s.DictField(child=s.IntegerField(), help_text="By key, the zeros too.")
    victories = s.IntegerField()
    team = s.CharField(allow_null=True)


class BattlefieldState(NamedSerializer):
    owner = _key_or_null()
    production = s.IntegerField()
    disrupted = s.IntegerField()
    fortification = s.IntegerField()
    facilities = s.ListField(child=s.CharField(), help_text="The names of those that have one.")


class WeaponState(Serializer):
    name = s.CharField()
    use = s.CharField(allow_blank=True)
    range = s.CharField(allow_blank=True)
    damage = s.CharField(allow_blank=True)
    notes = s.CharField(allow_blank=True)


class StatCardState(NamedSerializer):
    faction = s.CharField()
    size = s.IntegerField()
    value = s.FloatField()
    command_die = s.IntegerField(allow_null=True)
    scout = s.BooleanField()
    action = s.CharField(allow_blank=True)
    move = s.CharField(allow_blank=True)
    armor = s.CharField(allow_blank=True)
    power = s.CharField(allow_blank=True)
    deflection = s.BooleanField()
    weapons = WeaponState(many=True)
    equipment = s.ListField(child=s.CharField())
    specialties = s.ListField(child=s.CharField())


class HeroRecord(Serializer):
    battles = s.IntegerField()
    victories = s.IntegerField()
    falls = s.IntegerField()
    captures = s.IntegerField(help_text="Times captured.")
    rescues = s.IntegerField(help_text="Battles in which the Hero's Faction freed another prisoner.")
    rescued = s.IntegerField(help_text="Times freed by a battle.")


class UnitState(NamedSerializer):
    faction = s.CharField()
    size = s.IntegerField()
    value = s.FloatField()
    damage = s.IntegerField()
    current_value = s.FloatField()
    hero = s.BooleanField()
    defeated = s.BooleanField()
    held_at = _key_or_null()
    command_die = s.IntegerField(allow_null=True)
    scout = s.BooleanField()
    stat_card = _key_or_null()
    survived = s.IntegerField(help_text="Battles that it ended active or withdrawn.")
    granted = s.BooleanField(help_text="Whether it came by a grant.")
    record = HeroRecord(allow_null=True, help_text="null unless it is a Hero.")
    honours = s.ListField(child=s.CharField())


class LootState(NamedSerializer):
    value = s.FloatField()
    owner = _key_or_null()
    at = _key_or_null()
    bearer = _key_or_null()


class TacticsState(Serializer):
    dice = s.DictField(child=s.IntegerField())
    scores = s.DictField(child=s.IntegerField())
    order = _keys()
    swaps = s.DictField(child=s.CharField())
    ambush = _keys()


class LocalsState(Serializer):
    name = s.CharField()
    value = s.FloatField()
    size = s.IntegerField()


class TrackedTurn(Serializer):
    number = s.IntegerField()
    faction = s.CharField(help_text="A Faction's key, or `locals`.")


class BattleState(Serializer):
    key = s.CharField()
    round = s.IntegerField()
    phase = s.ChoiceField(BattlePhase.values)
    kind = s.ChoiceField(Kind.values)
    offensive = s.CharField()
    battlefield = _key_or_null()
    place = s.CharField()
    prize = s.CharField(allow_null=True)
    shipment = s.BooleanField()
    waived = s.ListField(child=s.CharField(), help_text="S7: the limits that a GM lifted for it.")
    defender = _key_or_null()
    locals = LocalsState(allow_null=True)
    fortification = s.IntegerField()
    treasure = s.FloatField()
    sides = s.DictField(child=s.ChoiceField(Side.values))
    starting_values = s.DictField(child=s.FloatField())
    bennies = s.DictField(child=s.IntegerField())
    turn_order = _keys()
    rush = _keys()
    turn = TrackedTurn(allow_null=True)
    tactics = TacticsState(allow_null=True)
    may_muster_again = _keys()
    mustered_again = _keys()
    defeated = _keys()
    settled = s.BooleanField()
    victor = _key_or_null()
    played_on = s.DateField(allow_null=True)


class CampaignSummary(Serializer):
    slug = s.CharField()
    name = s.CharField()
    revision = s.IntegerField()
    pending = s.BooleanField()
    archived = s.BooleanField()
    round = s.IntegerField()
    phase = s.ChoiceField(Phase.values)


class MyCampaign(CampaignSummary):
    role = s.ChoiceField(Role.values)


class CounterState(Serializer):
    key = s.CharField()
    name = s.CharField()
    per_round = s.IntegerField()
    per_victory = s.IntegerField()


class GoalState(Serializer):
    at_least = s.FloatField(allow_null=True)
    last_round = s.IntegerField(allow_null=True)


class CampaignState(CampaignSummary):
    offensives = _keys()
    settings = SettingsFields()
    factions = FactionState(many=True)
    battlefields = BattlefieldState(many=True)
    stat_cards = StatCardState(many=True)
    units = UnitState(many=True)
    loot = LootState(many=True)
    ranking = s.CharField(help_text=f"What the standings rank by: {RANKINGS}")
    counters = CounterState(many=True)
    goal = GoalState(allow_null=True)
    waiting_for = _keys()
    battles = BattleState(many=True)


class MemberState(Serializer):
    username = s.CharField()
    role = s.ChoiceField(Role.values)
    factions = _keys()
    may_found = s.BooleanField(required=False)


class CommandAnswer(Serializer):
    revision = s.IntegerField()
    summary = s.CharField()
    created = _keys()


class FactionStanding(Serializer):
    key = s.CharField()
    name = s.CharField()
    status = s.ChoiceField(Status.values)
    budget = s.FloatField()
    glory = s.IntegerField()
    sacrifice = s.IntegerField()
    alert = s.IntegerField()
    npc = s.BooleanField(required=False, help_text="A non-player Faction is not ranked.")
    headquarters = _key_or_null()
    army = s.FloatField(help_text="The current value of its units.")
    ground = s.IntegerField(help_text="How many Battlefields it held.")
    production = s.IntegerField(help_text="Disrupted Facilities count too.")
    victories = s.IntegerField()
    counters = s.DictField(child=s.IntegerField(), required=False, help_text="Without the zeros.")
    team = s.CharField(allow_null=True, required=False)


class BattlefieldStanding(Serializer):
    key = s.CharField()
    owner = _key_or_null()
    production = s.IntegerField()
    disrupted = s.IntegerField()
    fortification = s.IntegerField()


class Standings(Serializer):
    round = s.IntegerField()
    factions = FactionStanding(many=True)
    battlefields = BattlefieldStanding(many=True)


class HistoryEntry(Serializer):
    revision = s.IntegerField()
    round = s.IntegerField()
    type = s.CharField()
    actor = s.SerializerMethodField(help_text="null for background work.")
    summary = s.CharField()
    at = s.DateTimeField()

    def get_actor(self, entry: Any) -> str | None:
        return entry.actor or None
