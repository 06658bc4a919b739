"""Skirmishes, their players and their logs. Site administrators may read them; only play changes them."""

from django.contrib import admin

from ledger.admin.base import ReadOnlyAdmin
from tablegames.models import LogLine, Player, Skirmish


@admin.register(Skirmish)
class SkirmishAdmin(ReadOnlyAdmin):
    list_display = ("name", "game", "stage", "host", "moved_at")
    list_filter = ("game", "stage", "moved_at")
    list_select_related = ("host",)
    search_fields = ("name", "host__username")


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "skirmish", "side")
    list_filter = ("skirmish__game", "skirmish__stage")
    list_select_related = ("skirmish", "user")
    search_fields = ("user__username", "skirmish__name")


@admin.register(LogLine)
class LogLineAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "skirmish", "round", "user", "summary", "undone", "at")
    list_filter = ("skirmish__game", "action", "undone", "at")
    list_select_related = ("skirmish", "user")
    search_fields = ("summary", "user__username", "skirmish__name")
    exclude = ("idempotency_key",)
