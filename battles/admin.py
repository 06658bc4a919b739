"""Battles, those who fought in them, and their stories and photos, in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from battles.models import STANDING, Battle, Party, Photo, Roll, Story
from battles.stories.picture_slots import LINKS
from ledger.admin.base import GameRowAdmin, ScopedAdmin, link
from ledger.admin.choices import BY_ROUND
from ledger.admin.scope import BY_CAMPAIGN, RowFilter, may_enter


class PartyInline(admin.TabularInline[Party, Battle]):
    model = Party
    fields = ("faction", "side", "force", "paid", "conceded")
    readonly_fields = fields
    show_change_link = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Party]:
        return super().get_queryset(request).select_related("faction")

    def force(self, party: Party) -> str:
        return Truncator(", ".join(unit["key"] for unit in party.units)).chars(600)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_enter(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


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
    list_filter = (BY_CAMPAIGN, "kind", "phase", ("offensive", RowFilter), BY_ROUND, "claim")
    list_select_related = ("campaign", "offensive", "defender", "victor")
    search_fields = ("place", "key", "prize", "offensive__name", "defender__name", "campaign__name")
    inlines = (PartyInline,)
    on_site = ("Battle", "battle", "key")


@admin.register(Party)
class PartyAdmin(GameRowAdmin):
    list_display = ("faction", "battle", "campaign", "round", "side", "mustered", "paid", "conceded", "mend")
    list_filter = (BY_CAMPAIGN, ("faction", RowFilter), "side", "mustered", "conceded")
    list_select_related = ("campaign", "faction", "battle")
    search_fields = ("faction__name", "battle__place", "battle__key", "campaign__name")
    on_site = ("Battle", "battle", "battle.key")


@admin.register(Roll)
class RollAdmin(ScopedAdmin):
    list_display = ("__str__", "battle", "number", "campaign", "author_name", "rolled_at", "mend")
    list_filter = (BY_CAMPAIGN, "rolled_at")
    list_select_related = ("battle", "campaign")
    search_fields = ("reason", "notation", "author_name", "battle__place", "campaign__name")
    exclude = ("author", "idempotency_key")
    on_site = ("Dice", "dice", "battle.key")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Roll]:
        return super().get_queryset(request).filter(battle__void=False)


@admin.register(Story)
class StoryAdmin(ScopedAdmin):
    list_display = ("battle", "campaign", "author_name", "faction", "opening", "mend")
    list_filter = (BY_CAMPAIGN, "kind", "battle__kind")
    list_select_related = ("battle", "campaign", "faction")
    search_fields = (
        "panels__text",
        "title",
        "author_name",
        "faction__name",
        "battle__place",
        "campaign__name",
    )
    exclude = ("author", "hidden", "comment_count")
    readonly_fields = ("text", "mend")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Story]:
        return super().get_queryset(request).filter(STANDING).prefetch_related("panels")

    def opening(self, story: Story) -> str:
        return Truncator(story.text).chars(100)

    @admin.display(description="On the site")
    def mend(self, story: Story) -> str:
        if story.battle:
            return link("Battle", "battle", story.campaign.slug, story.battle.key)
        return link("Post", "post", story.campaign.slug, story.pk)


@admin.register(Photo)
class PhotoAdmin(ScopedAdmin):
    list_display = ("__str__", "campaign", "battle", "battlefield", "author_name", "approved", "mend")
    list_filter = (BY_CAMPAIGN, "approved", "players_only", "added_at")
    list_select_related = ("campaign", "battle", "battlefield", *(f"picture__{each}" for each in LINKS))
    search_fields = ("caption", "author_name", "battle__place", "battlefield__name", "campaign__name")
    exclude = ("author", "private_to")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Photo]:
        return super().get_queryset(request).exclude(battle__void=True).exclude(battlefield__void=True)

    @admin.display(description="On the site")
    def mend(self, photo: Photo) -> str:
        if (picture := getattr(photo, "picture", None)) and not picture.subject.void:
            return link("Picture", "picture", photo.campaign.slug, picture.slot, picture.subject.key)
        if photo.battlefield:
            return link("Battlefield", "battlefield", photo.campaign.slug, photo.battlefield.key)
        return link("Battle", "battle", photo.campaign.slug, photo.battle.key) if photo.battle else ""
