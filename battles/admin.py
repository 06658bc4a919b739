"""Battles, those who fought in them, and their stories, in the admin."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from battles.models import Battle, Party, Story
from ledger.admin import GameRowAdmin, ReadOnlyAdmin, link


@admin.register(Battle)
class BattleAdmin(GameRowAdmin):
    list_display = (
        "__str__",
        "campaign",
        "round",
        "phase",
        "offensive",
        "defender",
        "victor",
        "played_on",
        "mend",
    )
    list_filter = ("campaign", "kind", "phase", "claim")
    list_select_related = ("campaign", "offensive", "defender", "victor")
    search_fields = ("place", "key", "prize", "offensive__name", "defender__name", "campaign__name")

    @admin.display(description="On the site")
    def mend(self, battle: Battle) -> str:
        return link("Battle", "battle", battle.campaign.slug, battle.key)


@admin.register(Party)
class PartyAdmin(GameRowAdmin):
    list_display = ("faction", "battle", "campaign", "round", "side", "mustered", "paid", "conceded", "mend")
    list_filter = ("campaign", "side", "mustered", "conceded")
    list_select_related = ("campaign", "faction", "battle")
    search_fields = ("faction__name", "battle__place", "battle__key", "campaign__name")

    @admin.display(description="On the site")
    def mend(self, party: Party) -> str:
        return link("Battle", "battle", party.campaign.slug, party.battle.key)


@admin.register(Story)
class StoryAdmin(ReadOnlyAdmin):
    list_display = ("battle", "battle__campaign", "author_name", "faction", "opening", "mend")
    list_filter = ("battle__campaign", "battle__kind")
    list_select_related = ("battle__campaign", "faction")
    search_fields = ("text", "author_name", "faction__name", "battle__place", "battle__campaign__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Story]:
        return super().get_queryset(request).filter(battle__void=False)

    def opening(self, story: Story) -> str:
        return Truncator(story.text).chars(100)

    @admin.display(description="On the site")
    def mend(self, story: Story) -> str:
        return link("Battle", "battle", story.battle.campaign.slug, story.battle.key)
